import os


def shipping_cost(order):
    # Get the weight of the order
    weight = sum(item.weight for item in order.items)
    # Check if the order is express
    if order.express:
        # For now, just return a flat rate
        return 1500
    # The carrier bills whole kilograms
    return 400 * -(-weight // 1000)
