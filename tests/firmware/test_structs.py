from dicetable.model.view import Payment
from dicetable.structs import replace
from dicetable_vision.reading import Tray


def test_replace_copies_a_struct_and_a_dataclass_alike():
    assert replace(Payment("Ann", "Bob", 5), amount=7) == Payment("Ann", "Bob", 7)
    assert replace(Tray(), die_size=0.1) == Tray(die_size=0.1)
