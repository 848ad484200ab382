"""Links as records in a data file."""

import pytest

from probe_tui.core.link_forms import read_link_record


def source_of(start, end):
    record = {"source": {"start": start, "end": end}, "name": "met", "target": {"start": 8, "end": 11}}
    return read_link_record("text", "Ada met Tom", record).source


@pytest.mark.parametrize("places", [(0, 3), (0.0, 3.0), ("0", "3")])
def test_a_place_may_be_written_as_spreadsheets_write_it(places):
    source = source_of(*places)
    assert (source.start, source.end) == (0, 3) and isinstance(source.end, int)


@pytest.mark.parametrize("end", [None, 2.5, float("nan"), "NA", True])
def test_a_place_that_is_no_whole_number_is_named_as_the_cause(end):
    with pytest.raises(ValueError, match="not a whole number"):
        source_of(0, end)
