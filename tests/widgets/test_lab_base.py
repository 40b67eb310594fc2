import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control

ADD, FAIL, PLAY, COUNT, WEIGHT = range(5)


class Counter(Lab):
    def __init__(self):
        super().__init__()
        self.count, self.drawn = 0, []

    def tick(self):
        count = self.count
        time.sleep(0)  # lets another thread in
        self.count = count + 1
        return self.count < 3

    def set(self, value):
        self.count = value

    def pick(self, target):
        self.count = len(target)

    def picture(self):
        self.drawn.append(self.count)
        return f"count {self.count}"

    def controls(self):
        return [
            [
                Control("button", "Add", self.tick),
                Control("button", "Fail", lambda: {}["<b>"]),
                Control("play", "Play", self.tick),
            ],
            [
                Control("slider", "Count", self.set, self.count, 0, 1000),
                Control("number", "Weight", self.set, self.count, step=None),
            ],
        ]


def test_a_view_is_strict_json_and_gives_each_control_its_id_and_value():
    view = json.loads(json.dumps(Counter().use("Add"), allow_nan=False))
    assert [[(c["id"], c["label"], c["value"]) for c in row] for row in view["controls"]] == [
        [(ADD, "Add", None), (FAIL, "Fail", None), (PLAY, "Play", None)],
        [(COUNT, "Count", 1), (WEIGHT, "Weight", 1)],
    ]


def test_a_burst_of_events_all_count_in_order_and_are_drawn_once():
    lab = Counter()
    lab.handle([{"id": COUNT, "value": 50}, {"pick": "seven.."}, *[{"id": ADD}] * 200])
    assert lab.drawn == [207]


def test_events_from_several_threads_take_turns():
    lab = Counter()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lab.handle, [[{"id": ADD}] * 50] * 8))
    assert lab.count == 400


def test_an_error_shows_as_text_above_the_picture_until_the_next_event():
    lab = Counter()
    assert "KeyError: &#x27;&lt;b&gt;&#x27;</div>count 0" in lab.use("Fail")["picture"]
    assert "plsa-error" not in lab.use("Add")["picture"]


def test_only_a_play_button_with_more_to_do_asks_to_go_on():
    lab = Counter()
    assert [lab.use(label)["more"] for label in ("Add", "Play", "Play")] == [False, True, False]
    assert not Counter().handle([{"id": PLAY}, {"id": FAIL}])["more"]


@pytest.mark.parametrize(
    ("label", "value", "message"),
    [
        ("Count", 2.5, "Count goes from 0 to 1,000, in steps of 1."),
        ("Count", 1001, "Count goes from 0 to 1,000, in steps of 1."),
        ("Count", None, "Count goes from 0 to 1,000, in steps of 1."),
        ("Weight", -1, "Weight must be a number, 0 or more."),
    ],
)
def test_a_value_out_of_range_is_refused(label, value, message):
    lab = Counter()
    lab.use(label, value)
    assert (lab.error, lab.count) == (message, 0)


def test_the_examples_in_the_manual_work():
    manual = (Path(__file__).parents[2] / "docs" / "widgets.md").read_text("utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names)
    lab = names["Doubler"]()
    assert ">14<" in lab.use("n", 7)["picture"]
    assert ">28<" in lab.handle([{"pick": "14"}])["picture"]
