"""Turning what the user passed, which is a function, a class or an instance, into one call."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from .problems import PROBLEMS, Problem, Rows

_JUDGES_METHODS = "isValidSudoku, validTicTacToe or numRookCaptures"


class Solution(NamedTuple):
    problem: Problem
    call: Callable[[Rows], object]
    # Whether every board goes to the same object, whose attributes then outlive a call.
    reuses_an_instance: bool


def solution_of(function: Any, stated: Problem | None) -> Solution:
    """`stated` is the problem that the user named, if any."""
    if inspect.isclass(function):
        method, problem = _method_and_problem(function, stated)
        _refuse_our_own(getattr(function, method))
        call = functools.partial(_call_on_a_new_instance, function, method)
        return Solution(problem, call, reuses_an_instance=False)
    if _is_used_as_an_instance(function):
        method, problem = _method_and_problem(type(function), stated)
        _refuse_our_own(getattr(function, method))
        return Solution(problem, getattr(function, method), reuses_an_instance=True)
    if not callable(function):
        raise TypeError(
            f"function is of type {type(function).__name__}; expected your solution, which is a "
            "function or a class. Pass its name, without calling it"
        )
    _refuse_our_own(function)
    _refuse_an_unbound_method(function)
    problem = stated or _problem_named_by(getattr(function, "__name__", "the function"))
    is_bound = inspect.ismethod(function) and not inspect.isclass(function.__self__)
    return Solution(problem, function, reuses_an_instance=is_bound)


def _call_on_a_new_instance(cls: type, method: str, board: Rows) -> object:
    return getattr(cls(), method)(board)


def _is_used_as_an_instance(value: object) -> bool:
    """Whether to look for a method. A callable is a function, unless it has a judge's method."""
    if callable(value):
        return bool(_problems_solved_by(type(value)))
    return type(value).__module__ != "builtins"


def _problems_solved_by(cls: type) -> list[Problem]:
    return [problem for problem in PROBLEMS if callable(getattr(cls, problem.method, None))]


def _method_and_problem(cls: type, stated: Problem | None) -> tuple[str, Problem]:
    solved = _problems_solved_by(cls)
    if not solved:
        method = _only_public_method(cls, stated)
        return method, stated or _problem_named_by(method)
    if stated is not None and stated in solved:
        return stated.method, stated
    names = " and ".join(problem.method for problem in solved)
    if stated is not None:
        raise ValueError(
            f"problem is {stated.answer.__name__}, but {cls.__name__} has {names} and no method "
            f"{stated.method}; leave problem out, or pass the one that the class solves"
        )
    if len(solved) > 1:
        raise TypeError(
            f"problem is missing, and {cls.__name__} has {names}; pass the problem to test as "
            f"the second argument, such as boardcheck.{solved[0].answer.__name__}"
        )
    return solved[0].method, solved[0]


def _only_public_method(cls: type, stated: Problem | None) -> str:
    public = [
        name
        for name, member in inspect.getmembers(cls, callable)
        if not name.startswith("_") and not inspect.isclass(member)
    ]
    if len(public) == 1:
        return public[0]
    has = f"several public methods ({', '.join(public):.100})" if public else "no public method"
    raise TypeError(
        f"the class {cls.__name__} has {has}; rename the method that you want to test to "
        f"{stated.method if stated else _JUDGES_METHODS}"
    )


def _problem_named_by(name: str) -> Problem:
    for problem in PROBLEMS:
        if problem.method == name:
            return problem
    raise TypeError(
        f"problem is missing; pass boardcheck.is_valid_sudoku, boardcheck.valid_tic_tac_toe or "
        f"boardcheck.num_rook_captures as the second argument, or rename {name} to "
        f"{_JUDGES_METHODS}"
    )


def _refuse_our_own(function: object) -> None:
    module, name = getattr(function, "__module__", None) or "", getattr(function, "__name__", "")
    if module.partition(".")[0] != "boardcheck":
        return
    # A user's wrapper can copy both names, as functools.wraps does, so look the function up.
    if getattr(sys.modules.get(module), name, None) is function:
        raise ValueError(
            f"function is boardcheck's own {name}, not your solution. An import such as "
            "`from boardcheck import *` has probably replaced your function of the same name. "
            "Write `import boardcheck` instead, and define your function again"
        )


def _refuse_an_unbound_method(function: object) -> None:
    if not inspect.isfunction(function):
        return
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < 2 or not _is_required_by_position(parameters[1]):
        return
    # The qualified name is Solution.isValidSudoku, or f.<locals>.Solution.isValidSudoku.
    owner = function.__qualname__.rpartition(".")[0].rpartition(".")[2]
    if owner not in ("", "<locals>"):
        raise TypeError(
            f"function is the method {owner}.{function.__name__}, which needs an instance; "
            f"pass {owner} itself, as in compare({owner})"
        )
    if parameters[0].name == "self":
        raise TypeError(
            f"function {function.__name__} takes self, but is not in a class; put it in "
            "`class Solution` and pass Solution, or remove self"
        )


def _is_required_by_position(parameter: inspect.Parameter) -> bool:
    is_positional = parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
    return is_positional and parameter.default is parameter.empty
