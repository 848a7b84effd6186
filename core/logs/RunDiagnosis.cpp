// A run's log is one long command's, which may have got over many errors. So only its last failure is read.
#include "core/logs/Diagnoser.h"
#include "core/logs/ErrorTrail.h"
#include "core/logs/LogText.h"

namespace rockyard {
namespace {

constexpr qint64 mostRowsRead = 5000;
// This many lines after an error mean that the command went on. Most of a stack trace's are indented, so those count
// less.
constexpr int recoveryWeight = 200;
constexpr int ordinaryWeight = 8;

Diagnosis explainStatus(std::optional<int> status)
{
    const std::map<int, std::pair<QString, QString>> meanings{
        {125, {tr("The engine could not start the container."), tr("Correct the problem in the engine's message.")}},
        {126,
         {tr("The command can't be executed."), tr("Give its file the execute bit, or name its interpreter first.")}},
        {127,
         {tr("A command was not found in the container."),
          tr("Check its name, and that the image or your folder has it. With 'rockyard-cli submit', wrap a line of "
             "shell in 'sh -c'.")}},
        {137,
         {tr("The command was killed."),
          tr("Unless someone stopped its container, it most likely ran out of memory.")}},
        {139,
         {tr("The command crashed with a segmentation fault."), tr("For Python, PYTHONFAULTHANDLER=1 shows where.")}}};
    if (!status) {
        return {tr("The run ended without an exit status."), tr("Check the free space of its folder on the host.")};
    }
    if (const auto known = meanings.find(*status); known != meanings.end()) {
        return {known->second.first, known->second.second};
    }
    return {tr("The command ended with status %1.").arg(*status),
            tr("Look for the cause in its log, then run it again.")};
}

const Diagnoser::Rule* ruleForRun(const std::vector<Diagnoser::Rule>& rules, const QStringList& lines, qsizetype place)
{
    const Diagnoser::Rule* lastResort = nullptr;
    for (const Diagnoser::Rule& rule : rules) {
        const bool isInReach = !rule.onlyAtEnd || rule.isUsers || lines.size() - place <= ErrorTrail::endLines;
        if (rule.explainsRuns && isInReach && rule.matches(lines[place], lines.value(place - 1))) {
            if (!rule.lastResort) {
                return &rule;
            }
            lastResort = lastResort ? lastResort : &rule;
        }
    }
    return lastResort;
}

/// An exception may have any name, so it is known by the frames before it.
bool endsTraceback(const QStringList& lines, qsizetype place)
{
    static const QRegularExpression name(R"(^[A-Za-z_][\w.]*(?::|$))");
    if (!lines[place].contains(name)) {
        return false;
    }
    qsizetype start = place - 1;
    while (start >= 0 && lines[start].startsWith(' ')) {
        --start;
    }
    return start >= 0 && start < place - 1 && lines[start].startsWith("Traceback (most recent");
}

} // namespace

Diagnosis Diagnoser::explainRun(const Job& job, const LogFile& log, const std::stop_token& stop) const
{
    // Several nodes' lines start with their rank.
    static const QRegularExpression label(R"(^ *\d+: )");
    static const QRegularExpression trace(R"(^(?!.*%\|)(\[rank\d+\]|\s|frame #|Traceback|[EW]\d{4} |=====|-----|$))");
    const qint64 firstRow = std::max<qint64>(log.rowCount() - mostRowsRead, 0);
    QStringList lines;
    const auto keep = [&](qint64, LogRow, std::string_view bytes) {
        lines << readLogText(bytes).text.remove(job.run.nodes > 1 ? label : QRegularExpression("(*FAIL)"));
        return true;
    };
    forEachRow(log, {}, firstRow, log.rowCount(), keep, stop);

    struct Candidate {
        qsizetype place = -1;
        const Rule* rule = nullptr;
    };
    Candidate cause;
    Candidate lastResort;
    Candidate symptom;
    Candidate error;
    const QRegularExpression errorLine = errorPattern().forText();
    const QRegularExpression warningLine = warningPattern().forText();
    // Whether a later failure stands for itself, and is not what came of an error before it.
    bool endsOtherwise = false;
    for (qsizetype place = lines.size() - 1, quiet = 0; place >= 0 && quiet < recoveryWeight; --place) {
        const QString& line = lines[place];
        const Rule* rule = ruleForRun(m_rules, lines, place);
        const bool isError = line.contains(errorLine) || endsTraceback(lines, place);
        // Programs log modules and libraries that they can do without.
        const bool isWarning = rule && !isError && line.contains(warningLine);
        const bool mayBeIgnored = rule && (isWarning || !(rule->onlyWhenRunning || rule->isUsers));
        if ((mayBeIgnored && endsOtherwise) || (isWarning && cause.rule)) {
            continue;
        }
        if (rule && rule->symptom) {
            symptom = {place, rule};
        } else if (rule && rule->consequence) {
            lastResort = lastResort.rule ? lastResort : Candidate{place, rule};
        } else if (rule) {
            (rule->lastResort ? lastResort : cause) = {place, rule};
        } else if (isError && !isVague(line) && (!endsOtherwise || error.place < 0 || isPythonException(line))) {
            error = {place};
        }
        const bool mayFollow = rule ? rule->symptom || rule->lastResort : isVague(line) || blamesAnother(line);
        const bool isFatal = isPythonException(line) || (rule && rule->onlyWhenRunning && !isWarning);
        endsOtherwise = !chainsExceptions(line) && (endsOtherwise || (isFatal && !mayFollow));
        quiet = rule || isError ? 0 : quiet + (line.contains(trace) ? 1 : ordinaryWeight);
    }
    Candidate chosen = symptom.rule && (error.place < 0 || symptom.place < error.place) ? symptom : error;
    // What a launcher says of a process that it has ended counts for less than an exception of the program's own.
    const bool hasOwnError =
        error.place >= 0 && error.place < lastResort.place && isPythonException(lines[error.place]);
    chosen = lastResort.rule && !hasOwnError ? lastResort : chosen;
    chosen = cause.rule ? cause : chosen;

    Diagnosis diagnosis = explainStatus(job.run.exitStatus);
    if (chosen.rule) {
        diagnosis.summary = tr("The run failed: %1.").arg(chosen.rule->causeOf(lines[chosen.place]));
        diagnosis.advice = chosen.rule->adviceOf(lines[chosen.place], Place::Run);
        diagnosis.isTransient = chosen.rule->transient;
        diagnosis.isSymptom = chosen.rule->symptom;
    }
    const qsizetype shown = chosen.place >= 0 ? chosen.place : lines.size() - 1;
    QStringList excerpt = lines.mid(std::max<qsizetype>(shown - 3, 0), std::min<qsizetype>(shown, 3) + 4);
    excerpt.removeAll(QString());
    for (QString& line : excerpt) {
        line.truncate(400);
    }
    diagnosis.excerpt = excerpt.join('\n');
    diagnosis.row = shown < 0 ? -1 : firstRow + shown;
    return diagnosis;
}

} // namespace rockyard
