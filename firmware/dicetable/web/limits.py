"""Every limit on sizes, rates and connections. docs/interfaces.md states the same figures."""

JSON_BYTES = 64_000
"""Forty long names and every rule take about 5,000."""
PICTURE_BYTES = 32_000_000
"""A 48-megapixel phone photo is about 20 MB."""
UPLOADS = 4
"""Pictures and backups arriving at once. Each takes room on the card meanwhile."""
STALL_SECONDS = 15.0
"""How long a body may stop arriving, or a phone stop listening, before it is cut off."""
ANSWER_SECONDS = 30.0
"""How long the table may take. A press waits a few seconds for the dice at most."""

CONNECTIONS = 256
"""For each key. A browser opens up to six, so this seats 40 phones."""
STRANGERS = 256
"""Connections that have shown no key yet. All kinds together stay under 1,024 files."""
STRANGER_SECONDS = 10.0
IDLE_SECONDS = 75.0
STREAMS = 64
"""Live pages for each key, so that watchers never crowd out the host."""
QUEUED_JOBS = 64
"""Tallies, odds and exports waiting to be worked out, for each key."""
REMEMBERED_REQUESTS = 256
"""Answers kept for a page that did not hear one, and asks again."""

HOST_RATE = 5000
WATCH_RATE = 200
WRONG_KEY_RATE = 2
"""Requests a second from one address."""
BURST_SECONDS = 10
"""An address may use this many seconds of its rate at once."""
ADDRESSES = 1024
"""How many are remembered; the one that has been quiet longest is forgotten first."""
