"""The scorekeeper, which commits each change before it shows it, and the verbs that use it."""
