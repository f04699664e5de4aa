use super::*;

#[test]
fn an_atomic_write_makes_its_folder_and_leaves_no_draft_even_when_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for text in ["first, and longer", "second"] {
        write_atomically(&path("new/file"), text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(path("new/file")).unwrap(), text);
    }
    assert!(write_atomically(&path("new"), b"over a folder").is_err());
    assert_eq!(["", "new"].map(|it| fs::read_dir(path(it)).unwrap().count()), [1, 1]);
}

#[test]
fn only_a_busy_file_is_tried_again_and_not_for_ever() {
    let tries = |kind: ErrorKind, failures| {
        let mut count = 0;
        let result = retry_if_busy(|| {
            count += 1;
            if count > failures { Ok(()) } else { Err(kind.into()) }
        });
        (count, result.is_ok())
    };
    assert_eq!(tries(ErrorKind::PermissionDenied, 2), (3, true));
    assert_eq!(tries(ErrorKind::PermissionDenied, 99), (6, false));
    assert_eq!(tries(ErrorKind::StorageFull, 2), (1, false));
}
