"""Questions by id, repeated requests, and refusals that have a way on."""


def open_question(box):
    return box.get("/api/page").json["question"]


def test_the_hosts_phone_counts_the_tray_whatever_the_panel_shows(box):
    box.start(dice="lcr")
    box.do("/api/press", button="ok", hold=True)
    box.do("/api/tray/lay", faces=["C", "C", "dot"])
    assert box.do("/api/count")["pot"] == 2


def test_two_hosts_answer_one_question_once(box):
    box.start("liar")
    box.do("/api/count")
    asked = open_question(box)
    answer = {"question": asked["id"], "choice": 1}
    assert (asked["title"], asked["choices"][1]["label"]) == ("Who lost?", "Bob")
    box.do("/api/answer", **answer)
    box.do("/api/count")
    second = box.post("/api/answer", answer)
    assert second.status == 409
    assert second.json["dice_left"] == {"Ann": 5, "Bob": 4, "Cy": 5}
    assert (
        box.post("/api/answer", {"question": open_question(box)["id"], "choice": 9}).status == 422
    )
    box.do("/api/dismiss", question=open_question(box)["id"])
    assert open_question(box) is None


def test_a_request_that_is_sent_again_is_carried_out_once(box):
    box.start(dice="lcr")
    again = {"Idempotency-Key": "one"}
    answers = [box.post("/api/move", {"move": "C . ."}, headers=again).json for _ in range(2)]
    assert answers[0] == answers[1] == box.state
    assert box.state["pot"] == 1


def test_a_taken_name_offers_a_merge(box):
    regular = box.do("/api/people/add", name="Regular")["person"]
    stand_in = box.do("/api/people/add")["person"]
    refused = box.post("/api/people/rename", {"id": stand_in["id"], "name": "regular"}).json
    assert (refused["code"], refused["other"]) == ("name-taken", regular)
    box.do("/api/people/merge", id=stand_in["id"], into=regular["id"])
    assert stand_in["id"] not in [one["id"] for one in box.get("/api/page").json["roster"]]


def test_a_pasted_list_is_added_in_order_and_a_latecomer_joins(box):
    box.do("/api/people/add", name="O'Neil")
    read = box.do("/api/people/read-list", text="o\u2019neil, uma, Yan", seated=["Uma"])
    assert read == {"names": ["O'Neil", "Uma", "Yan"], "repeats": ["Uma"]}
    assert "Yan" not in [person["name"] for person in box.get("/api/page").json["roster"]]
    added = box.do("/api/people/add-list", text="1. Uma\n2. Vic\n3. Wes")["people"]
    box.start(players=[one["person"]["name"] for one in added])
    assert list(box.do("/api/join", name="Xan", right_of=1)["chips"]) == [
        "Uma",
        "Xan",
        "Vic",
        "Wes",
    ]


def test_the_banker_and_the_date_belong_to_the_night(box):
    box.ann_wins(stake="1")
    bob = box.get("/api/page").json["game"]["seats"][1]["id"]
    box.do("/api/banker", id=bob)
    box.do("/api/night/date", date="2025-03-04")
    tally = box.get("/api/tally").json
    assert (tally["banker"], tally["date"]) == ("Bob", "2025-03-04")
    assert box.post("/api/night/date", {"date": "03/04"}).status == 400
