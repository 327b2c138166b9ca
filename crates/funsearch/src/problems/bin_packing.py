def priority(item, bins):
    """Best fit: the less room the item would leave, the better."""
    return [item - room for room in bins]
