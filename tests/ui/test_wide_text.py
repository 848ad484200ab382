import pytest
from rich.cells import cell_len
from textual.app import App

from probe_tui.ui.draw.cells import paragraph
from probe_tui.ui.widgets.text_input import TextInput

CODER = "👩‍💻"


class OneLine(App):
    def __init__(self, value):
        super().__init__()
        self._value = value

    def compose(self):
        self.line = TextInput(self._value)
        yield self.line


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("电影 good", {2: 1, 3: 1, 5: 3, 30: 7}),
        (f"{CODER}❤️x", {1: 0, 2: 3, 3: 3, 4: 5}),
        ("a\u200b\tb", {3: 3}),
    ],
)
async def test_a_click_lands_on_the_character_under_it(text, places):
    async with (app := OneLine(text)).run_test() as pilot:
        for cell, place in places.items():
            await pilot.click(offset=(app.line.content_region.x + cell, app.line.content_region.y))
            assert app.line.cursor_position == place


async def test_an_emoji_is_selected_shown_and_deleted_whole():
    async with (app := OneLine(f"好{CODER}❤️")).run_test() as pilot:
        await pilot.press("left", "left")
        assert CODER in [segment.text for segment in app.line.render_line(0)]
        assert app.line.cursor_screen_offset.x == app.line.content_region.x + 2
        await pilot.press("shift+right")
        assert app.line.selected_text == CODER
        await pilot.press("delete")
        assert app.line.value == "好❤️"
        await pilot.press("end", "backspace")
        assert app.line.value == "好"


@pytest.mark.parametrize("width", range(6, 24))
def test_chinese_wraps_without_spaces_and_no_line_opens_with_a_stop(width):
    text = "房间很干净，WiFi也快。早餐（自助）一般！"
    lines = [row[0].text for row in paragraph(text, width)]
    assert "".join(lines) == text and max(map(cell_len, lines)) <= width
    assert not any(line[0] in "，。）！" for line in lines) and any("WiFi" in line for line in lines)


def test_chinese_fills_the_line_after_a_word_and_is_cut_without_a_gap():
    assert [row[0].text for row in paragraph("Note: 房间很干净早餐也不错", 12, most_lines=2)] == [
        "Note: 房间很",
        "干净早餐也 …",
    ]
