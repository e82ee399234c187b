"""What the audit is told of the shapes that have no relay sequence."""

from conventions.relay.responder import lying_shapes, shown_shape
from conventions.relay.topics import Topic
from conventions.system.agreement import Gap


def shapes_without_a_sequence() -> Gap:
    """How many such shapes there are, how often they come up, and what the commonest shows."""
    shapes = lying_shapes()
    commonest = shapes[0]
    frequency = sum(shape.frequency for shape in shapes)
    text = (
        f"{len(shapes)} shapes, together {frequency:.2%} of all hands, have no relay sequence "
        f"of their own: {commonest} shows {shown_shape(commonest)}."
    )
    return Gap(text, note=Topic.LIES.value)
