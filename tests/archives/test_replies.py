"""Replies and forwards in many programs and languages, and the sender's own words that look like them."""

import base64

import pytest

ME = "--me", "jo@example.org"
SAM = "Sam Roe <sam@example.org>"
FIELDS = [
    ("Kimden", "Gönderildi", "Kime", "Konu"),
    ("Nadawca", "Data wysłania", "Adresat", "Temat"),
    ("Від", "Надіслано", "Кому", "Тема"),
    ("Από", "Στάλθηκε", "Προς", "Θέμα"),
    ("보낸 사람", "보낸 날짜", "받는 사람", "제목"),
    ("\u200fמאת", "נשלח", "אל", "נושא"),
    ("प्रेषक", "भेजा गया", "प्रति", "विषय"),
    ("Người gửi", "Đã gửi", "Đến", "Chủ đề"),
]
LAYOUTS = [
    "{0}: {sam}\n{1}: 2024. 3. 5. 10:00\n{2}: Jo Vale\n{3}: ropes",
    "{0}: Sam Roe\n{1}: 5 mar 2024 10:00\n{2}: Jo Vale\n{3}: ropes",
    "*{0}:* Sam Roe [mailto:sam@example.org]\n*{1}:* 5/3/24 10.00\n*{2}:* jo@example.org\n*{3}:* ropes",
    "{0}\xa0: sam@example.org\n\n{1}\xa0: 5 mar 2024, 10h00\n\n{2}\xa0: Jo\n\n{3}\xa0: ropes",
    "{0}：{sam}\n{1}：2024年3月5日 10:00\n{2}：Jo\n{3}：ropes",
    "{0}: {sam}\n{2}: jo@example.org\n{3}: ropes",
    "-------- {3} --------\n{3}: \tropes\n{1}: \tTue, 5 Mar 2024 10:00:00 +0100\n{0}: \t{sam}\n{2}: \tjo@example.org",
    "  ----- {3} ----- {0}: {sam}{2}: Jo <jo@example.org>{1}: 5 mar 2024 10:00{3}: ropes",
    "{1} {3}:\n\n{0}: {sam}\n{3}: ropes\n{1}: 5 mar 2024 10:00:00 CET\n{2}: jo@example.org",
    "{0}: Sam Roe of the Harbour Office and Lighthouse Trust <\nsam@example.org>\n{1}: 5 mar 2024 10:00\n{3}: ropes",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_header_in_any_language_ends_the_message(would_learn, mail, layout):
    headers = (layout.format(*labels, sam=SAM) for labels in FIELDS)
    box = "".join(mail(f"Noon suits me.\n\n{header}\n\ntheir words") for header in headers)
    assert would_learn(box, *ME) == ["Noon suits me."] * len(FIELDS)


@pytest.mark.parametrize(
    "attribution",
    [
        f"\ufeffDne 05.03.2024 10:00 napsal uživatel {SAM}:",
        f"2024年3月5日(火) 10:00 {SAM}:",
        f"2024년 3월 5일 (화) 오전 10:00, {SAM}님이 작성:",
        f"在 2024-03-05 10:00:00，{SAM} 写道：",
        f"\u202bבתאריך יום ג׳, 5 במרץ 2024 ב-10:00 מאת \u202a{SAM}\u202c\u200f:\u202c",
        "ti 5. maalisk. 2024 klo 10.00 Sam Roe (sam@example.org) kirjoitti:",
        "Sam Roe <sam@example.org>, 5 Mar 2024 Sal, 10:00 tarihinde şunu\nyazdı:",
        "Pada tanggal Sel, 5 Mar 2024 pukul 10.00 Sam Roe <\nsam@example.org> menulis:",
        "W dniu 5.03.2024 o 10:00, Sam Roe pisze:",
        "Jo Vale skrev den 2024-03-05 10:00:",
        "Il 05/03/24 10:00, sam@example.org ha scritto:",
        f"---- Em ter, 05 mar 2024 10:00:00 +0000 {SAM} escreveu ---",
        f"----- Vidaresänt från {SAM} -----",
        f"‐‐‐‐‐‐‐ Eredeti üzenet ‐‐‐‐‐‐‐\n2024. március 5., 10:00, {SAM} írta:",
        f"2024-03-05 10:00 GMT+01:00 {SAM}",
        f"{SAM} skrev följande den 5 mars 2024:",
        "Sam wrote:",
        "Sam Roe schrieb:",
        "Sam van der Roe a écrit\xa0:",
        "sam@example.org napisał(a):",
        '"Roe, Sam" ha scritto:',
        "Сэм Роу пишет:",
        "小明写道：",
        "Zitat von Sam Roe:",
    ],
)
def test_an_attribution_in_any_language(would_learn, mail, attribution):
    box = "".join(mail(f"Noon suits me.\n\n{attribution}\n\n{mark}their words") for mark in ("", "    ", "> "))
    assert would_learn(box, *ME) == ["Noon suits me."] * 3


@pytest.mark.parametrize(
    "line", [f"On 5 Mar 2024 10:00, {SAM} wrote: their words", f"Fra: {SAM}Sendt: 05.03.2024 10:00Til: Jo"]
)
def test_a_mail_that_runs_on_in_one_line(would_learn, mail, line):
    assert would_learn(mail(f"Noon suits me.\n\n{line}\ntheir words"), *ME) == ["Noon suits me."]


@pytest.mark.parametrize(
    "header",
    [
        "Sam Roe\n05/03/2024 10:00 AM\nTo: Jo Vale\ncc:\nSubject: ropes",
        "Sam Roe/Harbour/Trust \n05/03/2024 10:00 AM\n\nTo\nJo Vale/Harbour/Trust@TRUST\ncc\n\nSubject\nknots",
        f"{SAM}\nSent by: Kim Lee\n05/03/2024 10:00\nPlease respond to\n{SAM}\n\n\nTo\nJo\ncc\n\nSubject\nknots",
        "   Sam Roe\n   05/03/2024 10:00 AM\n\n\t\tTo Jo Vale\n\t\tcc \n\t\tSubject knots",
        "Sam Roe/Hafen\n05.03.2024 10:00\n\nAn\njo@example.org\nKopie\n\nThema\nAntwort: ropes",
        "Sam Roe 2024-03-05 10:00\n\nA\tjo@example.org\ncc\t\nObjet\tropes",
    ],
)
def test_a_header_of_lotus_notes(would_learn, mail, header):
    sent = mail(f"Noon suits me.\n\n\n{header}\n\ntheir words", Subject="Re: ropes")
    assert would_learn(sent, *ME) == ["Noon suits me."]


@pytest.mark.parametrize("before", [1, 300])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_bare_attribution_in_a_note_takes_one_paragraph(would_learn, before, gap):
    note = "Noon\n\n" * before + f"Sam Roe schrieb:{gap}theirs\nand theirs\n\nBring the rope\n"
    assert would_learn(note) == ["Noon"] * before + ["Bring the rope"]


@pytest.mark.parametrize(
    "lead", ["Also wrote:\n", "- wrote:\n", "You wrote:\n", "Quoting Plain Strings:\n", "Tolstoy wrote:\n“"]
)
def test_a_lead_in_of_the_writers_own_cuts_nothing(would_learn, mail, lead):
    text = f"Noon suits me.\n\n{lead}the tide tables\n\nBring the rope"
    for learned in would_learn(text), would_learn(mail(text, Subject="Re: ropes"), *ME):
        assert "the tide tables Bring the rope" in " ".join(" ".join(learned).split())


def test_a_new_mail_goes_on_after_a_strangers_words(would_learn, mail):
    sent = mail("Noon suits me.\n\nGeorge Orwell wrote:\n\ntheirs\n\nBring the rope")
    assert " ".join(would_learn(sent, *ME)).split() == ["Noon", "suits", "me.", "Bring", "the", "rope"]


def test_a_date_and_a_mention_of_the_subject_are_no_header(would_learn, mail):
    sent = mail("Come at\n05.03.2024 10:00\n\nThanks\nJo\nPS\nbring the ropes", Subject="Re: ropes")
    assert would_learn(sent, *ME)[-1].endswith("bring the ropes")


def test_an_itinerary_with_notes_between_its_stops_is_no_chat(would_learn):
    learned = would_learn("08:12 Dover: board\n\nFind a seat\n\n10:47 Calais: land\n\nWalk\n\n13:31 Paris: lunch\n")
    assert [line.split()[-1] for line in learned] == ["board", "seat", "land", "Walk", "lunch"]


def test_a_quoted_forward_with_unmarked_lines(would_learn, mail):
    forward = f"Továbbított levél:\n\n> Feladó: {SAM}\n> Címzett: Jo\n> Tárgy: ropes\n>\n> their\nwords"
    assert would_learn(mail(f"{forward}\n\nNoon suits me."), *ME) == ["Noon suits me."]


@pytest.mark.parametrize(
    "own",
    [
        "From: Dover\nTo: Calais\nSeat: by the window",
        "Name: Kim Lee\nMail: kim@example.org\nPhone: ask her",
        "What: the launch\nWhen: 5 March 2024, 10:00\nWhere: the slipway\nReplies: kim@example.org",
        "Contact: ask kim@example.org\nDeadline: 5 March 2024, 10:00",
        "Sales: ask a@example.org\nRepairs: b@example.org\nBills: c@example.org",
        "Leaves: at 10:00, 5 March 2024\nArrives: 5 March 2024 12:00\nBooked by: Jo Vale\nSeat: aisle",
        "Dinner — Friday at 7:30 PM",
        "Agenda for 5 March 2024 at 10:00:",
        "On the back of the photo, my aunt wrote:",
        "Write to Kim (kim@example.org) with this:",
        "We meet on 5 March 2024 at 10:00, ask Kim (kim@example.org)",
        "Write to kim@example.org by 5 March 2024, 10:00, and tell her this:",
        "Jo is bringing these on 5 March 2024 at 10:00:",
        "--- Details ---\nWhere: the slipway\nWhen: noon",
        "----- Packing list -----",
        "Sam Roe needs:",
        "I wrote:",
        "Disk writes:",
        "Meine Tante schrieb gestern:",
        "The Launch\n05/03/2024 10:00\n\nTo bring\nplans",
        "The Launch\n05/03/2024 10:00\n\nTo get there, ask Sam\nSubject to the weather",
        "Jo Vale\n05/03/2024 10:00\nis when Sam and I go over the\nplans",
        "Sent with thanks and two jars of jam",
        "Sent from the office this morning",
    ],
)
@pytest.mark.parametrize("subject", ["plans", "Re: plans"])
def test_the_senders_own_words_are_not_taken_for_a_mail(would_learn, mail, own, subject):
    (learned,) = would_learn(mail(f"Hi Sam,\n\n{own}\n\nBring the rope.", Subject=subject), *ME)
    assert own.split()[1] in learned
    assert learned.endswith("Bring the rope.")


@pytest.mark.parametrize(
    ("last", "is_kept"),
    [
        ("iPhone'umdan gönderildi", False),
        ("Wysłane z iPada przez aplikację Outlook", False),
        ("iPhoneから送信", False),
        ("Von meinem Samsung Galaxy Smartphone gesendet.", False),
        ("Get Outlook for Android<https://example.org/app>", False),
        ("Sent with Proton Mail secure email.", False),
        ("I lost my iPhone", True),
        ("Das steht schon in Outlook.", True),
        ("Sent with a hug", True),
        ("Sent from Dover in haste", True),
    ],
)
def test_taglines(would_learn, mail, last, is_kept):
    assert would_learn(mail(f"Noon suits me.\n\n{last}"), *ME) == ["Noon suits me." + f" {last}" * is_kept]


@pytest.mark.parametrize(
    "rest",
    [
        "<div id='divRplyFwdMsg'><b>Kimden:</b> Sam</div><div>their words</div>",
        "<table><tr><th>Nadawca:</th><td>sam@example.org</td></tr><tr><th>Data:</th><td>5.3.2024 10:00</td></tr>"
        "<tr><th>Temat:</th><td>ropes</td></tr></table><p>their words</p>",
        "<p><b>Від:</b> Sam Roe<br><b>Дата:</b> 5 бер 2024 10:00<br><b>Кому:</b> Jo Vale<br><b>Тема:</b> x</p>theirs",
        "<div>W dniu 5.03.2024 o 10:00, Sam pisze:</div><blockquote><p>their</p><p>words</p></blockquote>",
    ],
)
def test_html(would_learn, mail, rest):
    assert would_learn(mail(f"<p>Noon suits me.</p>{rest}", Content_Type="text/html"), *ME) == ["Noon suits me."]


@pytest.mark.parametrize("encoding", ["8bit", "base64"])
def test_a_received_mail_passed_on_with_nothing_to_mark_it(would_learn, mail, encoding):
    theirs = "The harbour will be closed all of next week while they dredge the channel.\nNobody may moor there."
    body = base64.encodebytes(theirs.encode()).decode() if encoding == "base64" else theirs
    received = mail(body, SAM, Date="Mon, 04 Mar 2024 10:00:00 +0000", Content_Transfer_Encoding=encoding)
    assert would_learn(mail(f"Did you know?\n\n{theirs}") + received, *ME) == ["Did you know?"]
    later = received.replace("Mon, 04", "Wed, 06")
    assert "dredge" in would_learn(mail(theirs) + later, *ME)[0]


@pytest.mark.parametrize(
    ("inbox", "sent"), [("Boîte de réception", "Messages envoyés"), ("Beérkező levelek", "Elküldött"), ("受信", "送信")]
)
def test_gmail_labels_in_any_language(would_learn, mail, inbox, sent):
    box = mail("mine", X_Gmail_Labels=sent)
    box += 2 * mail("theirs", SAM, X_Gmail_Labels=f"{inbox},{sent}", Delivered_To="jo@example.org")
    assert would_learn(box) == ["mine"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Content_Type": "text/vnd.google.email-reaction+json"},
        {"Content_Disposition": "reaction"},
        {"X_Autoreply": "yes"},
    ],
)
def test_what_the_mail_program_wrote(would_learn, mail, headers):
    assert would_learn(mail("mine") + mail("Jo has reacted", **headers), *ME) == ["mine"]


@pytest.mark.parametrize(
    "note",
    [
        "From: Dover\nTo: Calais\nDate: 5 March 2024, 10:00\nSeat: aisle",
        "Ferry\nFrom: Dover\nTo: Calais\nSubject: history",
        "Received: two parcels",
        "It rained\n--",
        "It rained\n-- ",
        "On 5 March 1944, my aunt wrote:",
        "Am Montag schrieb meine Tante:",
        "____________________________________",
        "----- Original ideas -----",
        "Disclaimer: all of this is a guess",
    ],
)
def test_a_note_is_not_cut_like_a_mail(would_learn, note):
    learned = " ".join(would_learn(f"{note}\nBring the rope\n"))
    assert note.split()[-1] in learned
    assert learned.endswith("Bring the rope")


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("body.txt", f"Noon\n\nOn 5 Mar 2024 at 10:00, {SAM} wrote:\n\none\ntwo\n", 3),
        ("note.txt", "Noon\n> one\n> two\n", 2),
        ("chat.txt", "Noon\n" + "and more\n" * 300 + "[05/03, 21:14] Sam: one\n[05/03, 21:15] Kim: two\n", 2),
        ("note.md", "Noon\n\n```\none\ntwo\n```\n\n> three\n\n| a |\n|---|\n| b |\n", 5),
        ("mail.eml", "From: jo@example.org\nTo: sam@example.org\n\nNoon\n> one\n-- \ntwo\n", 3),
    ],
)
def test_lines_that_are_left_out_are_counted(learn, save, name, content, count):
    result = learn(save(name, content), "--dry-run", *ME)
    assert set(result.out.splitlines()) <= {"Noon", "and more"}
    assert f"Left out {count} lines" in result.err


@pytest.mark.parametrize(
    "opening",
    [
        f"{SAM} napisał(a):",
        f"Zitat von {SAM}:",
        f">>> {SAM} 5.3.2024 10:00 >>>",
        "---- 回复的原邮件 ----\n| 发件人 | Sam<sam@example.org> |\n| 日期 | 2024年03月05日 10:00 |\n| 主题 | x |",
        "From: sam@example.org\nTo: jo@example.org",
        "Asunto: ropes\nDe: sam@example.org\nFecha: 5 de marzo",
    ],
)
def test_a_forward_needs_neither_marks_nor_a_full_header(would_learn, mail, opening):
    assert would_learn(mail(f"Noon suits me.\n\n{opening}\n\ntheir words", Subject="Fwd: ropes"), *ME) == [
        "Noon suits me."
    ]


PASTED = [
    f"From: {SAM}\nSent: 5 March 2024 10:00\nTo: Jo\nSubject: ropes",
    f"**Von:** {SAM}\n**Datum:** 5.3.2024, 10:00\n**Betreff:** ropes",
    f"Asunto: ropes\nFecha: 5 mar 2024 10:00\nDe: {SAM}",
    f"---------- Forwarded message ---------\nFrom: {SAM}\nDate: Tue, 5 Mar 2024 at 10:00\nSubject: ropes",
    "Le 5 mars 2024 à 10:00, Sam Roe <\nsam@example.org> a écrit :",
]


@pytest.mark.parametrize("header", PASTED)
@pytest.mark.parametrize(("name", "lines"), [("note.md", 1), ("note.txt", 300)])
@pytest.mark.parametrize("end", ["## Later", "---"])
def test_a_mail_in_a_document_goes_up_to_the_next_section(learn, save, header, name, lines, end):
    note = "Noon\n\n" * lines + f"{header}\n\ntheirs\n\nstill theirs\n\n{end}\n\nBring the rope\n"
    result = learn(save(name, note), "--dry-run")
    assert set(result.out.splitlines()) - {end, "Later"} == {"Noon", "Bring the rope"}
    assert f"Left out {header.count('\n') + 3} lines" in result.err


def test_a_long_document_is_not_read_in_sections_that_cut_a_mail(would_learn, monkeypatch):
    monkeypatch.setattr("swiftish.archives.readers.text._SECTION", 10)
    mail, chat = f"{PASTED[0]}\n" + "theirs\n" * 30 + "---\n", "Kim — 21:14\ntheirs\n\nLee — 21:16\ntheirs\n\n"
    note = "mine\n" * 7000 + "".join(mail + "mine\n" * gap + chat + "mine\n" * gap for gap in range(40, 140))
    assert set(would_learn(note)) == {"mine", "---"}


def test_a_document_goes_on_after_a_quoted_or_fenced_mail(would_learn, save):
    note = f"On 5 Mar 2024 at 10:00, {SAM} wrote:\n> theirs\n\nNoon\n\n```\n{PASTED[0]}\n\ntheirs\n```\n\nBring it\n"
    assert would_learn(save("note.md", note)) == ["Noon", "Bring it"]


@pytest.mark.parametrize("name", ["note.md", "note.txt"])
@pytest.mark.parametrize(
    "note",
    [
        "From: Gran\nTo: Kim\nSubject: birthday\n\nMany happy returns",
        "Received: a parcel\nSent: two letters",
        "Launch\nHost: kim@example.org\nGuests: sam@example.org\nWhen: 5 March 2024, 10:00\n\nIt floated",
        "Today\n[09:00] Dentist: the card\n[11:00] Lunch: with Sam",
        "09:00 - Gym: legs\n11:00 - Work: slides",
    ],
)
def test_fields_and_timetables_in_a_note_are_the_writers_own(would_learn, save, name, note):
    learned = " ".join(would_learn(save(name, f"{note}\nBring the rope\n")))
    assert note.split()[-1] in learned
    assert learned.endswith("Bring the rope")


@pytest.mark.parametrize(("inbox", "sent"), [("Recibidos", "Enviados"), ("Odebrane", "Wysłane")])
def test_gmail_labels_with_no_trace_of_delivery(would_learn, mail, inbox, sent):
    box = mail("mine", X_Gmail_Labels=sent) + 2 * mail("theirs", SAM, X_Gmail_Labels=f"{inbox},{sent}")
    assert would_learn(box) == ["mine"]
