import pytest


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("wartet", "warten"),
        ("ging", "gehen"),
        ("gesprochen", "sprechen"),
        ("angerufen", "anrufen"),
        ("anzurufen", "anrufen"),
        ("ruft an", "anrufen"),
        ("ruft … an", "anrufen"),
        ("zu warten", "warten"),
        ("sorgt sich", "sich sorgen"),
        ("sich sorgen", "sich sorgen"),
        ("check", "checken"),
        ("Warte", "warten"),
        ("nimm", "nehmen"),
        ("läßt", "lassen"),
        ("schliesst", "schließen"),
        ("war", "sein"),
        ("hat gewartet", "warten"),
        ("einzuwenden", "einwenden"),
        ("hinzufügen", "hinzufügen"),
        ("hinzuzufügen", "hinzufügen"),
        ("zugestehen", "zugestehen"),
        ("gestehen", "gestehen"),
        ("suchten", "suchen"),
        ("vorstand", "vorstehen"),
        ("kannte", "kennen"),
        ("getwittert", "twittern"),
        ("geboostert", "boostern"),
    ],
)
def test_verb_of_a_query(german, typed, lemma):
    assert german.verb(typed) == lemma


@pytest.mark.parametrize(
    ("sentence", "lemmas"),
    [
        # The verb bracket
        ("Sie liest ein Buch.", "lesen"),
        ("Sie hat ein Buch gelesen.", "lesen"),
        ("Sie will ein Buch lesen.", "lesen"),
        ("Das Buch muss gelesen werden.", "lesen"),
        ("Das Buch ist oft gelesen worden.", "lesen"),
        ("Sie hätte das Buch lesen können.", "lesen"),
        ("Sie hat Geld, Zeit und Kraft verloren.", "verlieren"),
        ("Gelesen hat sie das Buch nie.", "lesen"),
        ("Sie lässt ein Haus bauen.", "bauen"),
        ("Sie hat ein Haus.", "haben"),
        ("Sie ist Ärztin gewesen.", "sein"),
        ("Liest sie das Buch?", "lesen"),
        ("Der Markt wächst nach wie vor stark.", "wachsen"),
        # Separated verbs
        ("Sie ruft ihren Bruder an.", "anrufen"),
        ("Sie hat ihren Bruder angerufen.", "anrufen"),
        ("Sie nimmt an der Sitzung teil.", "teilnehmen"),
        ("Die Wahl findet im Mai statt.", "stattfinden"),
        ("Sie geht von drei Prozent aus.", "ausgehen"),
        ("Das hängt von Berlin ab.", "abhängen"),
        ("Sie handelt aus Angst heraus.", "handeln"),
        ("Sie geht über das Ziel hinaus.", "hinausgehen"),
        ("Sie weist auf die Gefahr hin.", "hinweisen"),
        ("Sie arbeitet von Bonn aus.", "arbeiten"),
        ("Sie ruft den Mann, der dort wohnt, morgen an.", "anrufen, wohnen"),
        ("Sie steht auf und macht das Licht an.", "aufstehen, anmachen"),
        # Reflexive readings
        ("Sie sorgt für Ruhe.", "sorgen"),
        ("Sie sorgt sich um ihn.", "sich sorgen"),
        ("Wir sorgen uns um ihn.", "sich sorgen"),
        ("Ich freue mich auf den Sommer.", "sich freuen"),
        ("Sie fragt mich nach dem Weg.", "fragen"),
        ("Sie hat sich an der Suche beteiligt.", "sich beteiligen"),
        ("Sie setzt sich für Kinder ein.", "sich einsetzen"),
        ("Das lässt sich leicht ändern.", "ändern"),
        ("Sie nimmt das Kind zu sich.", "nehmen"),
        ("Wir müssen uns um das Kind kümmern.", "sich kümmern"),
        ("Ich will mich nicht beklagen.", "sich beklagen"),
        ("Wir hoffen, dass sie uns hilft.", "hoffen, helfen"),
        # Participles of two verbs
        ("Sie hat die Nachricht gehört.", "hören"),
        ("Das Haus hat zum Hof gehört.", "gehören"),
        ("Das Bild hat dem Museum gehört.", "gehören"),
        ("Er hat vor Gericht die Tat gestanden.", "gestehen"),
        ("Er hat vor dem Haus gestanden.", "stehen"),
        ("Der Ort ist bekannt geworden.", "werden"),
        ("Sie kam mit dem Schrecken davon.", "davonkommen"),
        ("Anna und ich freuen uns.", "sich freuen"),
        ("Das Haus gehört der Stadt.", "gehören"),
        ("Sie hat ihm zur Ruhe geraten.", "raten"),
        ("Sie ist in Not geraten.", "geraten"),
        ("Der Film hat ihr gefallen.", "gefallen"),
        ("Der Preis ist gefallen.", "fallen"),
        # Words that are no verbs
        ("Google sperrt das Konto.", "sperren"),
        ("Das war in den 1960er-Jahren.", "sein"),
        # Imperatives
        ("Beeil dich!", "sich beeilen"),
        ("Check deine Emails in der Badehose", "checken"),
        ("Warte auf mich!", "warten"),
        ("Nimm den Zug nach Bonn!", "nehmen"),
        ("Ruf mich morgen an!", "anrufen"),
        ("Kauf das Brot beim Bäcker!", "kaufen"),
        ("Warten Sie auf den Arzt!", "warten"),
        ("Streit um Geld", ""),
        ("Kauf von Aktien", ""),
        # Old and Swiss spelling
        ("Sie faßt den Plan zusammen.", "zusammenfassen"),
        ("Sie begrüsst den Plan.", "begrüßen"),
        # Several clauses
        ("Sie sagt, dass er ein Buch liest.", "sagen, lesen"),
        ("Sie sagt, er lese ein Buch.", "sagen, lesen"),
        ("Weil es regnet, bleibt sie hier.", "regnen, bleiben"),
        ("Sie kocht und er liest.", "kochen, lesen"),
        ("Sie spart, um ein Haus zu kaufen.", "sparen, kaufen"),
        ("Sie verspricht, ihn anzurufen.", "versprechen, anrufen"),
        ("Der Mann, der dort wohnt, liest viel.", "lesen, wohnen"),
        ("Sie hat das Buch, das er schrieb, gelesen.", "lesen, schreiben"),
        ('"Wir bleiben", sagte sie.', "bleiben, sagen"),
    ],
)
def test_full_verbs(german, sentence, lemmas):
    clauses = german.analyse(sentence).clauses
    assert ", ".join(clause.lemma for clause in clauses if clause.lemma) == lemmas


@pytest.mark.parametrize(
    ("sentence", "verbs"),
    [
        ("Sie wartet auf ihn, weil er mit dem Bus kommt.", "auf warten, mit kommen"),
        ("Der Mann, der in Bonn wohnt, wartet auf Post.", "in wohnen, auf warten"),
        ("Sie hat dem Mann, der hier wohnt, beim Umzug geholfen.", "bei helfen"),
        ("Sie sagt, dass er, wenn es regnet, mit dem Bus fährt.", "mit fahren"),
        ("Das Haus, in dem sie wohnt, steht am Fluss.", "in wohnen, an stehen"),
        ("Sie hat (er schlief noch) mit der Arbeit begonnen.", "mit beginnen"),
        ("Sie hat – das weiß jeder – mit der Arbeit begonnen.", "mit beginnen"),
        ("Sie hat in Bonn gewohnt und in Köln gearbeitet.", "in wohnen, in arbeiten"),
        ("Sie hat lange gewartet auf diesen Tag.", "auf warten"),
        ("Sie bittet ihn um Geld, ohne an die Folgen zu denken.", "um bitten, an denken"),
        ("Ein Plan, der bei dem Versuch, Geld zu sparen, scheiterte.", "bei scheitern"),
        ("Sie fragt: Wer kommt mit dem Zug?", "mit kommen"),
    ],
)
def test_each_pp_stands_in_its_own_clause(german, sentence, verbs):
    sites = german.analyse(sentence).sites
    assert ", ".join(f"{s.phrase.preposition} {s.clause.lemma}" for s in sites) == verbs


@pytest.mark.parametrize(
    ("sentence", "chunks"),
    [
        ("Der alte Mann liest ein sehr gutes Buch.", "Der alte Mann|ein sehr gutes Buch"),
        ("Sie liest das Buch des Jahres.", "Sie|das Buch|des Jahres"),
        ("Sie wohnt in einem kleinen, alten Haus.", "Sie|in einem kleinen , alten Haus"),
        ("Sie zahlt drei Millionen Euro an ihn.", "Sie|drei Millionen Euro|an ihn"),
        ("Sie spricht mit Kanzlerin Angela Merkel.", "Sie|mit Kanzlerin Angela Merkel"),
        ("Sie lebt von der Ein- und Ausfuhr.", "Sie|von der Ein- und Ausfuhr"),
        ("Sie kam am 3. Mai 2020.", "Sie|am 3. Mai 2020"),
        ('Sie spricht von einem "großen Erfolg".', "Sie|von einem großen Erfolg"),
        ("Sie lobt die von ihm geplante Reform.", "Sie|die von ihm geplante Reform"),
        ("Sie lebt in fast allen Ländern.", "Sie|in fast allen Ländern"),
        ("Sie ist in ganz Europa.", "Sie|in ganz Europa"),
        ("Ab heute gilt das Gesetz.", "Ab heute|das Gesetz"),
        ("Sie kam an zwei aufeinander folgenden Tagen.", "Sie|an zwei aufeinander folgenden Tagen"),
        ("Sie kam in den ersten beiden Wochen.", "Sie|in den ersten beiden Wochen"),
        ("Sie steht auf dem 100 Meter hohen Turm.", "Sie|auf dem 100 Meter hohen Turm"),
        ("Sie lebt von in Polen gebauten Autos.", "Sie|von in Polen gebauten Autos"),
        ("Sie betet im St. Anna-Stift.", "Sie|im St. Anna-Stift"),
        ("Sie feiert nach dem 2:1-Erfolg.", "Sie|nach dem 2:1-Erfolg"),
        ("Sie hofft auf (viel) Regen.", "Sie|auf Regen|viel"),
        ("Morgen spricht in Bonn Angela Merkel.", "in Bonn|Angela Merkel"),
    ],
)
def test_chunks(german, sentence, chunks):
    analysis = german.analyse(sentence)
    found = [analysis.words[p.start : p.end] for p in analysis.phrases if p.keys]
    assert "|".join(" ".join(word.text for word in words) for words in found) == chunks
