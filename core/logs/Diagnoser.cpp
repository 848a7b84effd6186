#include "core/logs/Diagnoser.h"

#include "core/base/Text.h"
#include "core/base/Yaml.h"
#include "core/logs/ErrorTrail.h"
#include "core/logs/LogText.h"
#include "core/logs/RuleSieve.h"

namespace rockyard {
namespace {

// Further from a step's start and end, the rules see only error lines.
constexpr qint64 closelyReadLines = 100'000;

QString anyOf(const QStringList& expressions)
{
    // Each branch numbers its groups from one.
    return expressions.isEmpty() ? "(*FAIL)" : "(?|(?:" + expressions.join(")|(?:") + "))";
}

/// What a terminal would show of a row of output. Most rows are that already.
std::string plainRow(std::string_view bytes)
{
    std::string_view text = bytes.substr(outputStart(bytes));
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    if (text.find('\x1b') == std::string_view::npos && text.find('\r') == std::string_view::npos) {
        return std::string(text);
    }
    const LogText row = readLogText(bytes);
    return row.text.mid(row.prefixLength).toStdString();
}

QString withGroups(const QString& text, const QRegularExpressionMatch& match)
{
    static const QRegularExpression group(R"(\\(\d))");
    return replaceMatches(text, group, [&](const QRegularExpressionMatch& number) {
        return match.captured(number.captured(1).toInt()).left(200);
    });
}

Diagnoser::Rule readDiagnosisRule(const YamlValue& rule, const YamlValue& file, const QString& path)
{
    rule.allowKeys({"match", "after", "cause", "advice", "checkAdvice", "runAdvice", "fix", "onlyAtEnd", "lastResort",
                    "consequence", "symptom", "transient"});
    const QStringList fixes{fewerJobsFix, hostNetworkFix, freeSpaceFix};
    if (const QString fix = rule["fix"].text(); !fix.isEmpty() && !fixes.contains(fix)) {
        throw rule["fix"].error(tr("There is no fix '%1'.").arg(fix), suggestion(fix, fixes));
    }
    const bool isUsers = !path.startsWith(':');
    const bool onlyWhenRunning = file["onlyWhenRunning"].flag();
    return {.pattern = rule.required("match", "'No space left'").pattern(),
            .after = rule["after"].isSet() ? rule["after"].pattern() : QRegularExpression(),
            .cause = rule.required("cause", tr("the disk is full")).text(),
            .advice = rule.required("advice", tr("Free some space.")).text(),
            .checkAdvice = rule["checkAdvice"].text(),
            .runAdvice = rule["runAdvice"].text(),
            .fix = rule["fix"].text(),
            .file = path,
            .anyTool = file["anyTool"].flag(),
            .onlyAtEnd = rule["onlyAtEnd"].flag(),
            .lastResort = rule["lastResort"].flag(),
            .consequence = rule["consequence"].flag(),
            .onlyWhenRunning = onlyWhenRunning,
            .explainsRuns = isUsers || onlyWhenRunning || file["alsoWhenRunning"].flag() || rule["runAdvice"].isSet(),
            .symptom = rule["symptom"].flag(),
            .transient = rule["transient"].flag(),
            .isUsers = isUsers};
}

/// The rows from the event that starts a check to that of its failure.
std::pair<qint64, qint64> rowsOfCheck(const Job& job, const LogFile& log, qsizetype number, const std::stop_token& stop)
{
    const QString wanted = QString("check %1").arg(number);
    std::pair<qint64, qint64> rows{0, log.rowCount()};
    const auto visit = [&](qint64 row, LogRow entry, std::string_view bytes) {
        const QString key = entry.is(LineKind::Output) ? QString() : eventKey(bytes, job.folderFormat);
        rows = {key == wanted ? row : rows.first, key == wanted + " failed" ? row : rows.second};
        return true;
    };
    forEachRow(log, {log.failedStep()}, 0, log.rowCount(), visit, stop);
    return rows;
}

} // namespace

struct Diagnoser::Evidence {
    Place place = Place::Step;
    ErrorTrail::Suspect culprit;
    ErrorTrail::Suspect ending;
    QString reason; ///< The builder's.
    int jobs = 0;
};

bool Diagnoser::Rule::holdsIn(Place place) const
{
    return place == Place::Run ? explainsRuns : place == Place::Check || !onlyWhenRunning;
}

bool Diagnoser::Rule::matches(const QString& line, const QString& lineBefore) const
{
    return line.contains(pattern) && lineBefore.contains(after);
}

QString Diagnoser::Rule::causeOf(const QString& line) const
{
    return withGroups(cause, pattern.match(line));
}

QString Diagnoser::Rule::adviceOf(const QString& line, Place place) const
{
    const QString& fitting = place == Place::Run ? runAdvice : checkAdvice;
    return withGroups(place == Place::Step || fitting.isEmpty() ? advice : fitting, pattern.match(line));
}

Diagnoser::Diagnoser(const Folders& folders)
{
    const QStringList files = knowledgeFiles(folders, "diagnoses");
    const auto users = std::ranges::find_if(files, [](const QString& path) { return !path.startsWith(':'); });
    // Reading the built-in rules takes a sixth of a second.
    static const Diagnoser builtIn(files.begin(), users);
    *this = builtIn;
    std::for_each(users, files.end(), [this](const QString& path) { addFile(path); });
}

Diagnoser::Diagnoser(QStringList::const_iterator firstFile, QStringList::const_iterator end)
{
    std::for_each(firstFile, end, [this](const QString& path) { addFile(path); });
}

void Diagnoser::addFile(const QString& path)
{
    const YamlValue file = YamlValue::load(path);
    file.requireFormat(1);
    file.allowKeys({"format", "onlyWhenRunning", "alsoWhenRunning", "anyTool", "failures", "errorLines", "vagueErrors",
                    "warningLines", "ignoredWarnings"});
    std::vector<Rule> rules;
    std::ranges::transform(file["failures"].items(), std::back_inserter(rules),
                           [&](const YamlValue& rule) { return readDiagnosisRule(rule, file, path); });
    // The user's files come last, and their rules are tried first.
    m_rules.insert(m_rules.begin(), rules.begin(), rules.end());
    const auto expression = [](const YamlValue& value) { return value.pattern().pattern(); };
    std::ranges::transform(file["errorLines"].items(), std::back_inserter(m_errorLines), expression);
    std::ranges::transform(file["warningLines"].items(), std::back_inserter(m_warningLines), expression);
    std::ranges::transform(file["vagueErrors"].items(), std::back_inserter(m_vagueErrors), &YamlValue::pattern);
    std::ranges::transform(file["ignoredWarnings"].items(), std::back_inserter(m_ignoredWarnings), &YamlValue::pattern);
}

Diagnosis Diagnoser::explainBuild(const Job& job, const LogFile& log, const std::stop_token& stop) const
{
    const int failed = log.failedStep();
    const BuildStep step = failed >= 0 ? job.steps.at(failed) : BuildStep{.title = tr("The build")};
    Diagnosis diagnosis;
    if (const auto check = std::ranges::find(job.build.checks, "failed", &CheckReport::state);
        check != job.build.checks.end()) {
        const auto [first, end] = rowsOfCheck(job, log, check - job.build.checks.begin() + 1, stop);
        diagnosis = explainRows(tr("The check \"%1\"").arg(check->title), tr("Correct the check, or what it tests."),
                                job, gather(log, Place::Check, first, end, stop));
        diagnosis.advice += tr(" The image is kept as %1, so you can launch it and look.").arg(job.ownTag());
        diagnosis.component = check->component;
    } else {
        const QMap<QString, QString> advice{
            {"pull", tr("Check the base's name, and that the host reaches its registry.")},
            {"tag", tr("Choose another tag.")}};
        const QString usual =
            tr("Correct the problem that its output shows, then build again. The steps before it are cached.");
        diagnosis = explainRows(step.title, step.isPhase() ? advice.value(step.stage, usual) : usual, job,
                                gather(log, Place::Step, 0, log.rowCount(), stop));
        diagnosis.component = step.component;
        // The recipe's keys act only after that file.
        static const QRegularExpression recipeKeys(
            R"(\bunder (apt|pip|env)|\bcomponent|\brecipe(?!'s (Mirrors|GPU targets)))");
        if (step.isOfOwnDockerfile() && diagnosis.advice.contains(recipeKeys)) {
            diagnosis.advice = tr("Correct that step of your Dockerfile, or install what it lacks in an earlier one.");
        }
    }
    diagnosis.step = failed;
    return diagnosis;
}

bool Diagnoser::isVague(const QString& error) const
{
    return std::ranges::any_of(m_vagueErrors, [&](const auto& vague) { return error.contains(vague); });
}

Diagnoser::Evidence Diagnoser::gather(const LogFile& log, Place place, qint64 firstRow, qint64 endRow,
                                      const std::stop_token& stop) const
{
    static const QRegularExpression jobCount(R"(^Compiling \S+ with (\d+) jobs?$)");
    RuleSieve sieve(m_rules, place);
    // What a compiler quotes or warns of is no evidence for a rule either.
    LogPattern::Matcher quoted{
        LogPattern(anyOf(m_errorLines.filter("(*SKIP)").replaceInStrings("(*SKIP)(*FAIL)", "")))};
    LogPattern::Matcher anyError(errorPattern());
    LogPattern::Matcher anyWarning(warningPattern());
    ErrorTrail trail(m_rules, place);
    Evidence found{place};
    qint64 linesRead = 0;
    QString verdict;
    const auto visit = [&](qint64 row, LogRow entry, std::string_view bytes) {
        if (!entry.is(LineKind::Output)) {
            verdict += entry.is(LineKind::Verdict) ? readLogText(bytes).text : QString();
            return true;
        }
        ErrorTrail::Line line{row, plainRow(bytes)};
        if (line.text.find_first_not_of(' ') == std::string::npos) {
            return true;
        }
        if (line.text.starts_with("Compiling ")) {
            found.jobs = std::max(found.jobs, jobCount.match(QString::fromStdString(line.text)).captured(1).toInt());
        }
        const bool isReadClosely = ++linesRead < closelyReadLines || endRow - row < closelyReadLines;
        // A shell's trace of a command is not what the command said.
        if (!line.text.starts_with("+ ")) {
            line.isError = anyError.find(line.text).has_value();
            if (!trail.isSettled() && (line.isError || isReadClosely)) {
                line.rule = sieve.firstMatch(line.text, trail.lastLine());
                line.rule = line.rule && !line.isError && quoted.find(line.text) ? nullptr : line.rule;
                line.isWarning = line.rule && !line.isError && anyWarning.find(line.text);
                line.isVague = line.isError && isVague(QString::fromStdString(line.text));
            }
        }
        trail.add(std::move(line));
        return true;
    };
    forEachRow(log, place == Place::Step ? StepSet{log.failedStep()} : StepSet(), firstRow, endRow, visit, stop);
    found.culprit = trail.culprit();
    found.ending = trail.ending();
    found.reason = reasonInVerdict(verdict);
    return found;
}

Diagnosis Diagnoser::explainRows(const QString& what, const QString& usualAdvice, const Job& job,
                                 const Evidence& found) const
{
    ErrorTrail::Suspect ending = found.ending;
    ending.line = found.reason;
    const auto byReason =
        std::ranges::find_if(m_rules, [&](const Rule& rule) { return rule.matches(found.reason, {}); });
    ending.rule = byReason == m_rules.end() || found.reason.isEmpty() ? nullptr : &*byReason;
    const bool engineFailed = !found.reason.isEmpty() && !found.reason.startsWith("exit code");
    if (engineFailed || ending.rule) {
        ending.context << found.reason;
    }
    // Where the engine gave up by itself for a known reason, the step's own errors did not end it.
    const bool isKnown = found.culprit.rule && !found.culprit.rule->lastResort;
    const bool endingSaysMore = isKnown ? engineFailed && ending.rule : engineFailed || ending.rule;
    ErrorTrail::Suspect chosen = found.culprit.row < 0 || endingSaysMore ? ending : found.culprit;
    chosen.context.removeAll(QString());
    for (QString& line : chosen.context) {
        line.truncate(400);
    }
    Diagnosis diagnosis{what + " failed.", usualAdvice, chosen.context.join('\n'), {}, -1, chosen.row};
    if (chosen.rule) {
        diagnosis.summary = tr("%1 failed: %2.").arg(what, chosen.rule->causeOf(chosen.line));
        diagnosis.advice = chosen.rule->adviceOf(chosen.line, found.place);
        diagnosis.isTransient = chosen.rule->transient || !chosen.rule->fix.isEmpty();
        // A setting that can't go further is no fix.
        const QString& fix = chosen.rule->fix;
        const bool helps = (fix != fewerJobsFix || found.jobs > 1) && (fix != hostNetworkFix || !job.build.hostNetwork);
        diagnosis.fix = helps ? fix : QString();
        diagnosis.jobs = diagnosis.fix == fewerJobsFix ? std::min(found.jobs / 2, mostLimitedJobs) : 0;
    } else if (chosen.context.isEmpty()) {
        diagnosis.summary = tr("%1 failed without printing anything.").arg(what);
        diagnosis.advice = tr("Make its command print why it fails, or run it by hand in a container.");
    }
    if (!chosen.rule && found.reason.startsWith("exit code")) {
        diagnosis.advice.prepend(tr("It ended with %1. ").arg(found.reason));
    }
    return diagnosis;
}

std::optional<Diagnosis> Diagnoser::recognise(const QString& output) const
{
    std::optional<Diagnosis> lastResort;
    QString before;
    for (const QString& line : output.split('\n', Qt::SkipEmptyParts)) {
        for (const Rule& rule : m_rules) {
            if (rule.matches(line, before)) {
                const Diagnosis found{.summary = rule.causeOf(line),
                                      .advice = rule.adviceOf(line, Place::Step),
                                      .excerpt = output,
                                      .isTransient = rule.transient};
                if (!rule.lastResort) {
                    return found;
                }
                lastResort = lastResort.value_or(found);
            }
        }
        before = line;
    }
    return lastResort;
}

Error Diagnoser::explained(const Error& error) const
{
    const std::optional<Diagnosis> found = recognise(error.detail());
    return found ? Error(error.summary().chopped(1) + ": " + found->summary + '.', found->advice, error.detail())
                 : error;
}

bool Diagnoser::isWorthReporting(const QString& warning) const
{
    return std::ranges::none_of(m_ignoredWarnings, [&](const auto& pattern) { return warning.contains(pattern); });
}

LogPattern Diagnoser::errorPattern() const
{
    return LogPattern(anyOf(m_errorLines));
}

LogPattern Diagnoser::warningPattern() const
{
    return LogPattern(anyOf(m_warningLines));
}

} // namespace rockyard
