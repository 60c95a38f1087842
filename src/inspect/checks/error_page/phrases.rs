//! What pages say when they cannot do their work. Structure comes first; words are for a page with no baseline.

use std::sync::LazyLock;

use regex::Regex;

use crate::inspect::wording::pattern;

fn any(phrases: &[&str]) -> Regex {
    pattern(&format!("(?i){}", phrases.join("|")))
}

/// A whole line that is nothing but an error's name or its status code.
pub static ERROR_TITLE: LazyLock<Regex> = LazyLock::new(|| {
    let names = "error|oops|not found|forbidden|unauthori[sz]ed|bad request|fehler|erreur|errore|erro|fout|błąd|ошибка|エラー|错误|오류";
    let code = "(?:40[0134]|410|429|50[0234])";
    pattern(&format!(
        r"(?i)^\W*(?:(?:(?:http|error|sorry)\W*)?(?:{code}\W*)?(?:{names})\W*(?:{code})?|(?:http\W*)?{code})\W*$"
    ))
});

/// A sentence that reports a failure.
pub static FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    any(&[
        r"something(?:.s| has)? (?:went|gone) wrong|error (?:has )?occurred|error (?:loading|fetching|establishing|connecting)",
        r"\b(?:unexpected|internal|unknown|application|server|database|network|fatal|critical|whitelabel) (?:error|exception)\b",
        r"(?:failed|unable) to (?:load|fetch|connect)|(?:could ?n.t|could not|can.?t|cannot) (?:be )?(?:load|fetch|connect|reach)",
        r"bad gateway|gateway time-?out|no healthy upstream|upstream connect error|too many requests|access denied",
        r"(?:service|site|server|application) (?:is )?(?:currently )?(?:unavailable|not available)|temporarily unavailable",
        r"page (?:was |could not be )?(?:not found|found\.)|page .{0,30}(?:does not|doesn.t) exist|enable javascript",
        r"^cannot (?:get|post) /|^traceback \(most recent|^(?:uncaught )?\w*(?:error|exception): ",
        r"schief ?ge(?:laufen|gangen)|fehler (?:ist )?aufgetreten|interner (?:server)?fehler|nicht geladen werden|seite (?:wurde )?nicht gefunden",
        r"erreur (?:est survenue|s.est produite|interne|inattendue)|impossible de charger|page (?:introuvable|non trouvée)",
        r"algo (?:ha )?sali\w+ mal|(?:producido|ocurri\w+) un error|no se (?:pud\w+|ha podido) cargar|página no encontrada",
        r"algo deu errado|ocorreu um erro|não foi possível carregar|página não encontrada",
        r"qualcosa è andato storto|verificato un errore|impossibile caricare|pagina non trovata",
        r"iets (?:is )?mis ?gegaan|ging iets mis|fout opgetreden|pagina niet gevonden|något gick fel|coś poszło nie tak|wystąpił błąd",
        r"что-то пошло не так|произошла ошибка|не удалось загрузить|страница не найдена|bir hata oluştu|حدث خطأ",
        r"(?:エラー|問題)が発生|読み込みに失敗|ページが見つかりません|出错了|发生错误|發生錯誤|加载失败|页面不存在|(?:오류|문제)가 발생|페이지를 찾을 수 없",
    ])
});

/// A sentence that stands in for the application while that is away.
pub static AWAY: LazyLock<Regex> = LazyLock::new(|| {
    any(&[
        r"(?:under|down for|undergoing) (?:\w+ )?(?:maintenance|construction)|maintenance (?:mode|in progress)|\bbe (?:right )?back\b|\bback (?:soon|shortly)\b",
        r"wartungs(?:arbeiten|modus)|(?:bald|gleich) (?:wieder|zurück)|vorübergehend nicht|en maintenance|maintenance en cours|temporairement indisponible",
        r"en mantenimiento|em manutenção|in manutenzione|in onderhoud|przerwa techniczna|технические работы|メンテナンス中|维护中|維護中|점검 ?중",
    ])
});

/// The pages that servers and frameworks show before an application is put on them.
pub static STOCK_PAGE: LazyLock<Regex> = LazyLock::new(|| {
    any(&[
        r"^welcome to (?:nginx|openresty|centos|wildfly)\b|^(?:it|caddy) works!?$|^apache2? .*(?:default|test) page|^test page for the|^iis windows",
        r"successfully installed tomcat|^the install worked successfully|^yay! you.re on rails|^default backend - 404",
        r"^index of /|^directory listing for /|^edit src/app\.\w+ and save to",
    ])
});
