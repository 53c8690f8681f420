from demesne.formats.text import decode_text


def test_ascii_is_text_however_dense_its_symbols():
    for line in ("|#|$%|{}|<>|~^|\n", "a;=+[]{}<>|\\~^\x1a\n", 'M1,2L3-4z<>/="#;\n'):
        assert decode_text((line * 50_000).encode(), "a.txt") == line * 50_000
