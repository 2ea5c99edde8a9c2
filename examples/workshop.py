"""Formulas for the home and the workshop. Teach them with: curious learn examples/workshop.py --name workshop"""

import math


def paint_needed(area: float, coats: int = 2) -> float:
    """The litres of paint that a wall needs, at 12 square metres to the litre.

    Args:
        area: The wall's area, in square metres.
        coats: How many coats it gets.

    Examples:
        "paint for 30 square metres with 2 coats" -> paint_needed(30, 2)
        "how many litres of emulsion for 3 coats on 48 m2" -> paint_needed(48, 3)
        "I'm painting a 20 m2 wall, 1 coat, how much do I buy?" -> paint_needed(20, 1)
    """
    return area * coats / 12


def tiles_needed(area: float, side: float) -> int:
    """How many square tiles cover a floor, with a tenth more for cuts and breakages.

    Args:
        area: The floor's area, in square metres.
        side: The side of a tile, in centimetres.

    Examples:
        "tiles for 12 square metres with 30 cm tiles" -> tiles_needed(12, 30)
        "how many 20 cm tiles should I order for a 5 m2 bathroom" -> tiles_needed(5, 20)
        "tiling 8 m2, tile size 60 cm" -> tiles_needed(8, 60)
    """
    return math.ceil(area * 11_000 / side**2)


def stair_steps(height: float, riser: float = 19) -> int:
    """How many steps (risers) a staircase needs.

    Args:
        height: The height from floor to floor, in centimetres.
        riser: The tallest step allowed, in centimetres.

    Examples:
        "steps for a staircase 270 cm high with risers of 18 cm" -> stair_steps(270, 18)
        "how many risers of at most 20 cm to climb 305 cm" -> stair_steps(305, 20)
        "stairs up to a 90 cm deck, 17 cm a step" -> stair_steps(90, 17)
    """
    return math.ceil(height / riser)


def parallel_resistance(resistors: list[float]) -> float:
    """The combined resistance of resistors in parallel.

    Args:
        resistors: Their resistances, in ohms.

    Examples:
        "100, 220 and 470 ohms in parallel" -> parallel_resistance([100, 220, 470])
        "equivalent resistance of parallel resistors 10 and 15" -> parallel_resistance([10, 15])
        "what do 4, 4 and 8 ohm speakers wired in parallel come to?" -> parallel_resistance([4, 4, 8])
    """
    return 1 / sum(1 / resistor for resistor in resistors)


def led_resistor(supply: float, drop: float, current: float) -> float:
    """The series resistor, in ohms, that protects an LED.

    Args:
        supply: The supply's voltage, in volts.
        drop: The LED's forward voltage, in volts.
        current: The LED's current, in milliamps.

    Examples:
        "resistor for an LED on a 9 V supply with a 2 V drop at 20 mA" -> led_resistor(9, 2, 20)
        "LED forward voltage 3.2 V, 15 mA, powered from 12 V: which resistor?" -> led_resistor(12, 3.2, 15)
        "current limiting resistor for 10 mA, supply 5 V, drop 1.8 V" -> led_resistor(5, 1.8, 10)
    """
    return (supply - drop) * 1000 / current


def spindle_speed(cutting_speed: float, diameter: float) -> float:
    """The spindle speed (RPM) for a drill or a milling cutter.

    Args:
        cutting_speed: The material's cutting speed, in metres per minute.
        diameter: The tool's diameter, in millimetres.

    Examples:
        "spindle speed for cutting speed 30 and a 10 mm drill" -> spindle_speed(30, 10)
        "how fast should a 6 mm end mill turn at 90 metres per minute" -> spindle_speed(90, 6)
        "drill rpm, diameter 12 mm, cutting speed 25" -> spindle_speed(25, 12)
    """
    return cutting_speed * 1000 / (math.pi * diameter)
