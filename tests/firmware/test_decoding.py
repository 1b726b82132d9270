import pytest

from dicetable.decoding import decode

TEXT = "join Zoë\nL·R\n• • •\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_arrives_whole_wherever_its_bytes_are_cut(encoding):
    raw = TEXT.encode(encoding)
    for cut in range(4, len(raw)):
        assert "".join(decode([raw[:cut], raw[cut:]])) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_line_is_given_before_the_next_is_asked_for(encoding):
    def pipe():
        yield "join Zoë\n".encode(encoding)
        pytest.fail("This would wait for the next line")

    assert next(decode(pipe())) == "join Zoë\n"


@pytest.mark.parametrize("first", [b"\0\n", b"\0L R dot\n", b"L\0 R dot\n"])
def test_a_stray_zero_byte_spoils_no_later_line(first):
    assert "".join(decode([first, b"C C C\n"])).endswith("\nC C C\n")
