//! Any file gives entries in order, each a board that can be judged or a fault that can be worded.

#![no_main]

use boardcheck::board::fault::Origin;
use boardcheck::files::{Column, Entries, Request};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [game, columns, file @ ..] = data else { return };
    let column = |choice: u8| match choice % 16 {
        0..12 => None,
        12 => Some(Column::Named("a".into())),
        number => Some(Column::Numbered(usize::from(number - 13))),
    };
    let notation = &boardcheck_fuzz::notation(*game);
    // Workbooks have a reader of their own.
    if file.starts_with(b"PK") || file.starts_with(b"\xd0") {
        return;
    }
    // The tuned path for lists starts only after the lines that show the layout.
    let list = format!("{}\n", notation.write(&vec![1; notation.shape.cells()]));
    let file = &[list.repeat(if *columns == 1 { 1001 } else { 0 }).as_bytes(), file].concat()[..];
    let mut request = Request::new(notation.clone());
    (request.column, request.givens) = (column(*columns), column(columns / 16));
    request.regions = column(game / 16);
    request.expects_answers = game % 3 == 0;
    let mut reader = Entries::new(file, request.clone());
    reader.account_for_every_line();
    let entries: Vec<_> = reader.by_ref().flatten().collect();
    assert!(
        reader.account().runs.is_sorted_by(|above, below| above.lines.end() < below.lines.start())
    );

    // The tuned path passes over sound boards only, and changes nothing else.
    let (mut skipping, mut due) = (Entries::new(file, request), entries.iter());
    loop {
        let skipped = skipping.skip_boards(|cells| cells[0] != 1);
        assert_eq!(due.by_ref().take(skipped).filter(|it| it.board.is_ok()).count(), skipped);
        let (next, expected) = (skipping.next().and_then(Result::ok), due.next());
        assert_eq!(format!("{next:?}"), format!("{expected:?}"));
        if next.is_none() {
            break;
        }
    }

    assert!(entries.is_sorted_by_key(|entry| entry.line));
    for entry in &entries {
        assert!((1..=file.split(|&byte| byte == b'\n').count()).contains(&entry.line));
        for board in entry.givens.as_deref().into_iter().chain([&entry.board]) {
            match board {
                Ok(cells) => assert_eq!(notation.write(cells).len(), notation.shape.cells()),
                Err(fault) => assert!(
                    !fault.message(Origin::Shell("board"), notation).contains(char::is_control)
                ),
            }
        }
    }
});
