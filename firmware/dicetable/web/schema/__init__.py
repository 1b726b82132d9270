"""What crosses the wire. The pages' `wire.d.ts` is made from these types, by `make wire`.

Scripts rely on every field, so fields are added and never removed or renamed.
"""
