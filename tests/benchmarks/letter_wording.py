"""Model-written wording for the made-up form letters. A bar parts the ways to say one thing."""

# For each trade: what its firms are called, and the sentences of each kind of letter.
TRADES = {
    "Bank": (
        "Bank|Savings Bank|Building Society",
        (
            "Statement of account|Your monthly statement|Current account summary",
            "Opening balance {sum}, closing balance {sum}.|Brought forward {sum}. Carried forward "
            "{sum}.|Money in {sum}, money out {sum}, balance {sum}.",
            "Card payment {shop} {sum}. Direct debit {sum}.|Purchase at {shop} {sum}. Standing "
            "order {sum}.|Transfer {sum}. Cash machine near {shop} {sum}.",
            "Please check each entry and tell us of any mistake.|Eligible deposits are protected.",
        ),
        (
            "Changes to your interest rate|We are changing our rates",
            "From {date} your savings will earn {rate} a year.|The variable rate on your account "
            "moves to {rate} on {date}.",
            "You may close the account without a fee.|There is nothing that you need to do.",
        ),
        (
            "Your new debit card|Here is your replacement card",
            "Sign it now and destroy the old one, which expires on {date}.|It works from {date}, "
            "and your PIN stays the same.",
        ),
    ),
    "Energy": (
        "Energy|Power|Gas and Electric",
        (
            "Your electricity bill|Energy invoice|Gas and electricity charges",
            "You used {count} kWh up to {date}.|Meter reading {count}, taken on {date}.",
            "Standing charge {sum}, VAT {sum}, amount due {sum}.|The total to pay is {sum}, "
            "including the daily charge and tax.",
            "We will collect it by direct debit.|Could you pay less on another tariff?",
        ),
        (
            "Your tariff is ending|Our prices are changing",
            "The unit price rises by {rate} on {date}.|Wholesale costs mean {sum} more a year.",
            "You can switch supplier with no exit fee.|Choose a fixed plan to keep costs steady.",
        ),
    ),
    "Insurance": (
        "Insurance|Mutual|Assurance",
        (
            "Renewal notice|Time to renew your policy|Your home cover for next year",
            "Your premium from {date} is {sum}.|Last year you paid {sum}; the new price is {sum}.",
            "The excess is {sum} for buildings and contents.|Read the schedule and its exclusions.",
        ),
        (
            "About your claim|Claim settlement",
            "Our assessor has inspected the damage of {date}.|We have reviewed the loss that you "
            "reported on {date}.",
            "We will pay {sum} within ten working days.|A cheque for {sum} is enclosed.",
        ),
    ),
    "Phone": (
        "Mobile|Telecom|Broadband",
        (
            "Your phone bill|Monthly invoice for calls and data",
            "Line rental {sum}, {count} minutes, roaming {sum}.|Plan {sum}, extra data {sum}, "
            "{count} texts.",
            "Payment is due on {date}.|We will take {sum} on or after {date}.",
        ),
        (
            "Your contract is nearly over|You can upgrade now",
            "The minimum term ends on {date}.|Keep your number and pick a new handset from {date}.",
        ),
    ),
    "Health": (
        "Surgery|Medical Centre|Clinic",
        (
            "Your appointment|Appointment confirmation",
            "Please see Dr {person} on {date}.|You are booked with nurse {person} for {date}.",
            "Bring a list of your medicines.|Tell reception if you cannot attend.",
        ),
        (
            "Your test results|Laboratory report",
            "The blood sample of {date} was normal.|Cholesterol and glucose were measured on "
            "{date}.",
            "Dr {person} advises a check in six months.|No further treatment is needed.",
        ),
    ),
    "Work": (
        "Logistics|Engineering|Foods",
        (
            "Payslip|Salary advice|Statement of earnings",
            "Gross pay {sum}, income tax {sum}, pension {sum}, net pay {sum}.|Basic {sum}, "
            "overtime {sum}, deductions {sum}, paid {sum}.",
            "Pay date {date}.|Holiday left: {count} hours.",
        ),
    ),
}
FOOTERS = (
    "{firm} is registered in England, number {number}. Registered office: {address}.",
    "Questions? Call {firm} on {number}, or visit {site}. Calls may be recorded.",
    "{site} | Customer services {number} | Ask us for large print or braille.",
)
# Any sender may add some of these to a long letter.
ASIDES = (
    "Going paperless is quick, and saves trees. Sign in online and change your preferences.",
    "Beware of fraud. We never ask for a password by telephone, text message or email.",
    "If you are unhappy with our service, write to the complaints team. Should we fail to put "
    "things right in eight weeks, an independent ombudsman can look at your case.",
    "Our opening hours differ over the public holidays, when queues can be longer than usual.",
    "We have updated our privacy notice, which explains how personal information is stored and "
    "shared, how long it is kept, and what rights you have.",
    "Moving house? Give us your new address a month ahead, so that nothing goes astray.",
    "If you are finding it hard to manage, talk to us. Free and impartial advice is available.",
    "Recommend a friend this season and you will both receive a gift voucher.",
    "Our app has a fresh look, with reminders and a helpful chat assistant.",
    "This year our staff raised money for a children's hospice by walking along the coast.",
)
# Papers from no trade above.
ODD_PAPERS = (
    "Lentil soup. Soften an onion in butter, add {count} g of lentils and a litre of stock, and "
    "simmer for half an hour. Season, and serve with bread.",
    "Apple crumble: rub {count} g of flour with butter and sugar, spread over the fruit and bake.",
    "Dear parents, the class visits the castle on {date}. Please send a packed lunch and {sum}.",
    "Minutes of the allotment society, {date}. {person} reported on the hedge and the water butts.",
    "Boarding pass. Flight {count} to Lisbon, {date}. The gate closes thirty minutes before.",
    "Hello! We had a lovely week by the sea with {person}, though it rained. See you on {date}.",
    "Sehr geehrte Frau {person}, anbei erhalten Sie Ihren Kontoauszug. Der Kontostand beträgt "
    "{sum}. Bitte prüfen Sie alle Buchungen. Mit freundlichen Grüßen, Ihre Bank",
    "Stromrechnung. Ihr Verbrauch betrug {count} kWh. Den Betrag von {sum} buchen wir ab.",
    "Madame, votre contrat d'assurance habitation arrive à échéance. La prime est de {sum}.",
)
