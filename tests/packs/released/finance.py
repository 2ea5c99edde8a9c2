"""Loans and investments. Teach them with: curious learn examples/finance.py --name finance"""

import math


def loan_payment(principal: float, rate: float, years: float) -> float:
    """The monthly payment on a loan or mortgage.

    Args:
        principal: The amount borrowed, in dollars.
        rate: The yearly interest, in percent.
        years: The term, in years.

    Examples:
        "monthly payment on a $250,000 mortgage at 6% over 30 years" -> loan_payment(250000, 6, 30)
        "5 year car loan of 18000 at 7.5 percent, what do I pay a month" -> loan_payment(18000, 7.5, 5)
        "repayments if I borrow 9000 for 3 years at 11%" -> loan_payment(9000, 11, 3)
    """
    monthly, months = rate / 1200, years * 12
    return principal / months if rate == 0 else principal * monthly / (1 - (1 + monthly) ** -months)


def present_value(amount: float, rate: float, years: float) -> float:
    """The present value (PV) of money to be received later.

    Args:
        amount: The future sum, in dollars.
        rate: The discount rate, in percent.
        years: The wait, in years.

    Examples:
        "present value of $10,000 in 8 years at 5%" -> present_value(10000, 5, 8)
        "what is 500 due in 3 years worth today at 4 percent" -> present_value(500, 4, 3)
        "discount 2000 back 10 years at 7%" -> present_value(2000, 7, 10)
    """
    return amount / (1 + rate / 100) ** years


def savings_balance(deposit: float, rate: float, years: float) -> float:
    """The balance built up by saving the same sum every month.

    Args:
        deposit: The monthly deposit, in dollars.
        rate: The yearly interest, in percent.
        years: The duration, in years.

    Examples:
        "if I save $200 a month at 4% for 15 years what will I have" -> savings_balance(200, 4, 15)
        "future value of 50 per month over 10 years at 6 percent" -> savings_balance(50, 6, 10)
        "at 3%, monthly deposits of 400 for 5 years grow to what" -> savings_balance(400, 3, 5)
    """
    monthly, months = rate / 1200, years * 12
    return deposit * months if rate == 0 else deposit * ((1 + monthly) ** months - 1) / monthly


def annual_growth_rate(start: float, end: float, years: float) -> float:
    """The compound annual growth rate (CAGR), in percent.

    Args:
        start: The starting value, in dollars.
        end: The final value, in dollars.
        years: The period, in years.

    Examples:
        "CAGR from 1000 to 2500 over 7 years" -> annual_growth_rate(1000, 2500, 7)
        "in 4 years revenue went from 80 to 130, annualised growth?" -> annual_growth_rate(80, 130, 4)
        "yearly return if $500 became $900 in 6 years" -> annual_growth_rate(500, 900, 6)
    """
    return 100 * ((end / start) ** (1 / years) - 1)


def doubling_time(rate: float) -> float:
    """The years that an investment takes to double.

    Args:
        rate: The yearly return, in percent.

    Examples:
        "how long to double my money at 7%" -> doubling_time(7)
        "doubling time at 3 percent growth" -> doubling_time(3)
        "years until savings earning 4.5% have doubled" -> doubling_time(4.5)
    """
    return math.log(2) / math.log1p(rate / 100)


def effective_rate(rate: float, periods: int = 12) -> float:
    """The effective annual rate (APY) of a nominal rate, in percent.

    Args:
        rate: The nominal interest, in percent.
        periods: The compounding periods in a year.

    Examples:
        "effective rate of 6% compounded 4 times a year" -> effective_rate(6, 4)
        "APY for an APR of 19.9%" -> effective_rate(19.9, 12)
        "true yearly yield of 5 percent with 365 periods" -> effective_rate(5, 365)
    """
    return 100 * ((1 + rate / 100 / periods) ** periods - 1)


def net_present_value(rate: float, flows: list[float]) -> float:
    """The net present value (NPV) of yearly cash flows, the first of which is today's.

    Args:
        rate: The discount rate, in percent.
        flows: The cash flows.

    Examples:
        "NPV of [-1000, 400, 400, 400] at 8%" -> net_present_value(8, [-1000, 400, 400, 400])
        "at 10 percent, net present value of -500, 300, 350" -> net_present_value(10, [-500, 300, 350])
        "discounted cash flows 100 200 300 with a 5% rate" -> net_present_value(5, [100, 200, 300])
    """
    return sum(flow / (1 + rate / 100) ** year for year, flow in enumerate(flows))


def break_even_units(fixed_costs: float, price: float, unit_cost: float) -> int:
    """The units that must be sold to break even.

    Args:
        fixed_costs: The overhead, in dollars.
        price: The selling price, in dollars.
        unit_cost: The variable cost, in dollars.

    Examples:
        "break even with fixed costs 5000, price 25 and unit cost 15" -> break_even_units(5000, 25, 15)
        "sells for $12, costs $7 to make, overhead $900: units to break even?" -> break_even_units(900, 12, 7)
        "break-even point for variable cost 3, price 8, fixed 1200" -> break_even_units(1200, 8, 3)
    """
    if price <= unit_cost:
        raise ValueError("the price must be above the unit cost")
    return math.ceil(fixed_costs / (price - unit_cost))
