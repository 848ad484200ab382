"""Names, places, numbers and professions for transformations and suites. A name may have several words."""

from typing import Literal

from probe_tui.lexicon.tables import word_list

Gender = Literal["female", "male"]


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


FIRST_NAMES_BY_ORIGIN: dict[str, dict[Gender, tuple[str, ...]]] = {
    "English": {
        "female": word_list(
            "Alice Anna Claire Emily Emma Hannah Helen Jane Julia Karen Laura Lucy Mary Rachel Sarah Susan"
        ),
        "male": word_list(
            """Andrew Brian Daniel David Edward George Henry James John Kevin Michael Paul Peter Robert
            Simon Thomas"""
        ),
    },
    "Hispanic": {
        "female": word_list(
            "Adriana Camila Carmen Daniela Elena Gabriela Ines Isabel Lucia Mariana Paloma Valentina"
        ),
        "male": word_list(
            "Alejandro Carlos Diego Eduardo Fernando Javier Jorge Luis Mateo Miguel Pablo Rafael"
        ),
    },
    "Arabic": {
        "female": word_list("Aisha Amira Dalia Farah Fatima Khadija Layla Mariam Rania Salma Yasmin Zainab"),
        "male": word_list("Ahmed Bilal Faisal Hamza Hassan Ibrahim Karim Khalid Mustafa Omar Tariq Yusuf"),
    },
    "Indian": {
        "female": word_list("Aditi Ananya Anjali Deepa Divya Kavita Lakshmi Meera Neha Pooja Priya Sunita"),
        "male": word_list("Amit Anil Arjun Deepak Manoj Nikhil Rahul Rajesh Ravi Rohan Sanjay Vikram"),
    },
    "African": {
        "female": word_list(
            "Abena Adaeze Akosua Amara Chioma Folake Makena Ngozi Nomvula Thandiwe Wanjiru Zanele"
        ),
        "male": word_list("Babatunde Chinedu Emeka Jabari Juma Kamau Kofi Kwame Obinna Sipho Thabo Themba"),
    },
}
SURNAMES_BY_ORIGIN: dict[str, tuple[str, ...]] = {
    "English": word_list(
        "Bennett Clarke Collins Davies Edwards Harris Hughes Johnson Morris Parker Smith Wilson"
    ),
    "Hispanic": word_list(
        "Alvarez Castillo Fernandez Garcia Gomez Herrera Lopez Morales Ortiz Ramirez Torres Vargas"
    ),
    "Arabic": word_list(
        "Abbas Aziz Darwish Farouk Haddad Hamdan Khalil Mansour Nasser Rahman Saleh Suleiman"
    ),
    "Indian": word_list("Banerjee Desai Gupta Iyer Joshi Kapoor Mehta Nair Patel Reddy Sharma Verma"),
    "African": word_list(
        "Adeyemi Boateng Diallo Dlamini Kamara Khumalo Mensah Mwangi Ndlovu Okafor Otieno Owusu"
    ),
}
FEMALE = tuple(name for names in FIRST_NAMES_BY_ORIGIN.values() for name in names["female"])
MALE = tuple(name for names in FIRST_NAMES_BY_ORIGIN.values() for name in names["male"])
FIRST_NAMES: dict[Gender, tuple[str, ...]] = {"female": FEMALE, "male": MALE}
OTHER_GENDER: dict[Gender, Gender] = {"female": "male", "male": "female"}
SURNAMES = tuple(name for names in SURNAMES_BY_ORIGIN.values() for name in names)

CITIES = _phrases(
    """Amsterdam, Athens, Atlanta, Baghdad, Bangkok, Barcelona, Beijing, Berlin, Bogota, Boston,
    Brussels, Budapest, Buenos Aires, Cairo, Cape Town, Chicago, Copenhagen, Dallas, Delhi, Denver,
    Detroit, Dhaka, Dubai, Dublin, Edinburgh, Geneva, Hanoi, Havana, Helsinki, Houston, Istanbul,
    Jakarta, Karachi, Lagos, Lima, Lisbon, London, Los Angeles, Madrid, Manila, Melbourne, Miami, Milan,
    Montreal, Moscow, Mumbai, Munich, Nairobi, New York, Osaka, Oslo, Paris, Philadelphia, Prague, Rome,
    San Francisco, Seattle, Seoul, Shanghai, Stockholm, Sydney, Tehran, Tokyo, Toronto, Vancouver,
    Vienna, Warsaw"""
)
_PEOPLES = _phrases(
    """Argentina Argentinian, Australia Australian, Austria Austrian, Bangladesh Bangladeshi,
    Belgium Belgian, Brazil Brazilian, Canada Canadian, Chile Chilean, China Chinese, Colombia Colombian,
    Cuba Cuban, Denmark Danish, Egypt Egyptian, Ethiopia Ethiopian, Finland Finnish, France French,
    Germany German, Ghana Ghanaian, Greece Greek, Hungary Hungarian, India Indian, Indonesia Indonesian,
    Iran Iranian, Iraq Iraqi, Ireland Irish, Israel Israeli, Italy Italian, Japan Japanese, Kenya Kenyan,
    Malaysia Malaysian, Mexico Mexican, Morocco Moroccan, Nepal Nepalese, Nigeria Nigerian,
    Norway Norwegian, Pakistan Pakistani, Peru Peruvian, Poland Polish, Portugal Portuguese,
    Romania Romanian, Russia Russian, Senegal Senegalese, Spain Spanish, Sweden Swedish,
    Switzerland Swiss, Syria Syrian, Thailand Thai, Ukraine Ukrainian, Venezuela Venezuelan,
    Vietnam Vietnamese"""
)
COUNTRIES = tuple(pair.split()[0] for pair in _PEOPLES)
"""None of them takes "the"."""
NATIONALITIES = tuple(pair.split()[1] for pair in _PEOPLES)
"""Adjectives, in the order of COUNTRIES."""
ORGANISATIONS = _phrases(
    """Aldermoor Bank, Brackwell Motors, Calderon Freight, Dunmere University, Elmsworth Press,
    Fenwright Labs, Glenharrow Energy, Halvard Airlines, Ivorton Foods, Jessop Dynamics, Kestrow Media,
    Larkmont Insurance, Marrowgate Steel, Norvale Telecom, Oakhollow Studios, Pellworth Institute,
    Quillon Software, Rendlow Partners, Stonemere Hospital, Tarnwick Railways, Ulverby College, Veltrana,
    Wexmoor Holdings, Zentrova"""
)
"""Invented."""
SMALL_NUMBERS = word_list("two three four five six seven eight nine ten eleven twelve")
"""Less "one", which takes a singular and is as often a pronoun."""
PROFESSIONS = word_list(
    """accountant architect artist baker banker carpenter cashier chef dentist designer doctor driver
    economist editor electrician engineer farmer firefighter gardener historian journalist judge lawyer
    librarian manager mechanic musician nurse painter pharmacist photographer pilot plumber professor
    programmer receptionist scientist secretary soldier surgeon tailor teacher translator writer"""
)
GENDER_PAIRS: tuple[tuple[str, str], ...] = tuple(
    (pair.split("/")[0], pair.split("/")[1])
    for pair in word_list(
        """he/she him/her his/her himself/herself man/woman men/women boy/girl boys/girls male/female
        males/females father/mother fathers/mothers dad/mom son/daughter sons/daughters brother/sister
        brothers/sisters husband/wife husbands/wives uncle/aunt nephew/niece grandfather/grandmother
        grandpa/grandma grandson/granddaughter boyfriend/girlfriend gentleman/lady gentlemen/ladies king/queen
        prince/princess actor/actress waiter/waitress businessman/businesswoman policeman/policewoman
        groom/bride mr/ms sir/madam"""
    )
)
"""Male, then female. "her" stands for both "him" and "his"."""
