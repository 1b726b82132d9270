"""An evening that calls every route of the first release. Its answers are kept as a fixture."""

GAME = {"game": "lcr", "players": ["Ann", "Bob", "Cy", "Di"], "first": "Ann", "dice": "lcr"}
TERMS = {"rules": ["wild", "time-cap=30"], "stake": "0.25", "coins": False, "currency": "GBP"}
LOOKS = ("state", "page", "history", "odds", "clock")

CALLS = [
    ("POST", "/api/currency", {"currency": "GBP"}),
    ("POST", "/api/people/add", {"name": "Ed"}),
    ("POST", "/api/people/rename", {"id": 1, "name": "Eddy"}),
    ("POST", "/api/people/forget", {"id": 1}),
    ("POST", "/api/game", GAME | TERMS | {"abandon": True}),
    ("POST", "/api/move", {"move": "L C dot"}),
    ("POST", "/api/correct", {"entry": 6, "faces": ["R", "C", "dot"]}),
    ("POST", "/api/move", {"move": "wild L dot"}),
    *(("GET", f"/api/{name}", None) for name in LOOKS),
    ("POST", "/api/undo", {}),
    ("GET", "/api/page", None),
    ("POST", "/api/pause", {"on": True}),
    ("POST", "/api/pause", {"on": False}),
    ("POST", "/api/move", {"move": "L", "if_revision": 1}),
    ("POST", "/api/move", {"move": "L"}),
    ("POST", "/api/fix", {"turn": 0, "chips": [1, 0, 0, 2], "pot": 9}),
    ("POST", "/api/move", {"move": "C"}),
    ("GET", "/api/page", None),
    ("POST", "/api/cash-out", {"name": "Bob", "preview": True}),
    ("POST", "/api/cash-out", {"name": "Bob"}),
    ("POST", "/api/game", {"game": "liar", "players": ["Ann", "Cy"], "first": "Ann"}),
    *(("GET", f"/api/{name}", None) for name in LOOKS),
    ("POST", "/api/game", {"game": "poker", "players": ["Ann", "Cy"], "first": "Ann"}),
    ("POST", "/api/move", {"move": "9 9 10 J K"}),
    *(("GET", f"/api/{name}", None) for name in LOOKS),
    ("POST", "/api/press", {"button": "right", "hold": False}),
    ("POST", "/api/tray/throw", {"keep": [], "count": 2, "kind": "pips", "lose": False}),
    ("POST", "/api/tray/lay", {"keep": [0], "faces": ["2"], "kind": "pips", "hand": False}),
    ("POST", "/api/aim", {"on": True}),
    ("POST", "/api/aim", {"on": False}),
    ("POST", "/api/teach/learn", {"face": "2"}),
    ("POST", "/api/teach/finish", {"name": "Mine", "like": "pips"}),
    ("POST", "/api/teach/cancel", {}),
    *(
        ("GET", f"/api/{name}", None)
        for name in "games plans tally tally?banker=Di story nights all-time keys".split()  # noqa: SIM905
    ),
    *(("GET", f"/api/night.{suffix}", None) for suffix in ("json", "csv", "html", "txt")),
    *(
        ("GET", f"/api/{name}", None)
        for name in "all-time.csv backup misreads.zip screen.png watch.png tray.jpg".split()  # noqa: SIM905
    ),
    *(("GET", path, None) for path in ("/", "/table", "/static/charts.css", "/static/icon.svg")),
    ("POST", "/api/keys/replace", {}),
]


def fields_of(value, path=""):
    """Every field of a JSON value, with its type: ".game.seats[].name: str"."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {path} | {field for item in value for field in fields_of(item, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}
