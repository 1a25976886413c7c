"""Words that mean the same to the router, so that what it learns from one holds for the rest, in any language.

A cue decides nothing itself: its weight is fitted like any other feature's.
"""

CUES = {
    "number": """
        two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
        eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand dozen half twice
        double triple thrice quarter thirds quarters fifths
        zwei drei vier fünf sechs sieben acht neun zehn zwölf zwanzig hundert hälfte halb doppelt dreimal drittel
        viertel dutzend dos tres cuatro cinco seis siete ocho nueve diez doce veinte cien mitad doble tercio docena
        deux trois quatre cinq sept huit neuf dix douze vingt moitié tiers douzaine dois duas três quatro sete oito
        dez metade dobro quattro cinque dieci metà doppio twee drie vijf zes helft
        два две двух двое три трех трёх трое четыре четырех пять пяти шесть шести семь восемь девять десять двадцать
        половина половину вдвое втрое треть четверть дюжина
        两 二 三 四 五 六 七 八 九 十 百 半 倍
    """,
    "how much": """
        many much viel viele vielen wieviel wieviele cuánto cuánta cuántos cuántas cuanto cuantos cuantas combien
        quanto quanta quantos quantas quanti quante hoeveel ile kaç berapa nhiêu сколько скольких сколь скільки
        多少 多久 多长 多大 多远 多重 多高 多快 几 幾 幾つ いくつ いくら どれだけ どれくらい どのくらい 何 몇 얼마
        कितना कितने कितनी كم
    """,
    "compute": """
        calculate compute solve evaluate simplify convert estimate berechne berechnen calcula calcule calcular
        calculez calculer calcola bereken oblicz вычислите вычисли рассчитайте рассчитай посчитай найдите
        определите подсчитайте 计算 計算 求
    """,
    "operation": """
        total sum altogether combined average mean median difference remainder remaining left rest plus minus times
        multiplied multiply divided divide subtract add split equals exact percent percentage ratio fraction
        each per every apiece more less fewer increase decrease equally evenly
        insgesamt zusammen summe durchschnitt übrig prozent jede jeder jedes jeden pro mehr weniger mal
        suma promedio quedan resto cada más menos veces ciento porcentaje
        somme moyenne reste chaque chacun chacune moins fois pourcentage soma média mais vezes totale ogni
        всего сумма сумму среднем осталось останется каждый каждая каждую каждого больше меньше раза раз процентов
        一共 总共 共 平均 剩 每 比 合計 全部 残 ずつ 毎 あたり
    """,
    "money": """
        dollar dollars cent cents euro euros pounds rupees € £ ¥ ₹ cost costs price prices pay pays paid owe spend
        spends spent earn earns bill invoice subtotal tax vat discount refund fee fees charge charges charged tip
        balance interest loan budget revenue profit margin salary wage sales expenses payment payments order quote
        kostet kosten preis zahlt bezahlen verdient kauft rechnung geld cuesta cuestan precio paga pagar gana compra
        dólares factura dinero coûte coûtent prix paie payer gagne achète facture argent custa preço reais costa
        стоит стоят стоимость цена долларов доллара рублей заплатил купил купила денег
        美元 元 钱 价 买 卖 円 ドル 買 払
    """,
    "code": """
        function def return returns assert import python javascript typescript java sql regex bash script code
        program class array string strings tuple tuples implement algorithm bug compile api html css const int void
        код функцию программу 代码 函数 関数 コード プログラム código función fonction funktion
    """,
    "compose": """
        write poem story essay song lyrics email letter rewrite draft summarize summarise translate describe explain
        suggest recommend ideas tips pretend imagine roleplay words paragraph blog
        schreibe schreib erkläre gedicht geschichte escribe explica poema historia écris écrivez explique poème
        histoire escreva scrivi напиши напишите объясни придумай рассказ 写 故事 小说 書 物語 説明
    """,
    "calendar": """
        calendar schedule scheduled reschedule meeting meetings appointment appointments remind reminder reminders
        alarm alarms agenda availability tomorrow tonight noon pm timer
        termin kalender erinnere wecker reunión cita calendario recuérdame alarma réunion calendrier rappelle
        встречу встреча напомни календарь будильник 会议 提醒 日程 会議 予定
    """,
    "speaker": "i my me mine we our us ours",
    "listener": "you your yours yourself",
    "world": """
        country countries city cities nation state states world earth planet people humans human americans american
        animal animals species history war century born famous known named called invented founded discovered origin
        scientists president king law legal illegal banned true myth cause causes happens europe america uk
    """,
}

OPENERS = """
    who whom whose what when where which why how is are was were do does did can could should will would has have
"""
