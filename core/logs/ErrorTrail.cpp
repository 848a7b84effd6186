#include "core/logs/ErrorTrail.h"

namespace rockyard {
namespace {

constexpr std::size_t linesBefore = 3;
constexpr qsizetype linesAfter = 3;
constexpr std::size_t lastLines = 10;
// Twenty lines after an error mean that the step went on. Details mostly belong to the error, so they count less.
constexpr qint64 plainLineWeight = 4;
constexpr qint64 wentOnWeight = 20 * plainLineWeight;
// With no later error to take its place, it takes more to clear a line.
constexpr qint64 clearedWeight = 3 * wentOnWeight;

bool hasPart(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

/// Quoted source, a compiler's notes and the numbered frames of a stack.
bool isDetail(std::string_view text)
{
    return hasPart(" \t#0123456789", text.substr(0, 1)) || hasPart(text, ": note: ") || text.starts_with("In file inc");
}

/// A compiler's error fails its build, however much the other jobs print before that is said.
bool isCompilersError(const QString& line)
{
    static const QRegularExpression error(R"(:\d+: (?:fatal )?error: )");
    return line.contains(error);
}

/// Anything may go wrong once memory or the disk has run out, and no step gets over it.
bool isShortage(const Diagnoser::Rule& rule)
{
    return rule.fix == fewerJobsFix || rule.fix == freeSpaceFix;
}

} // namespace

bool blamesAnother(const QString& error)
{
    static const QRegularExpression words(
        R"((?i)\bfail|\bexit(?:ed)? (?:with|code|status)|non-zero|\babort|\berror (?:building|compiling|while|during))"
        R"(|\b(?:could not|couldn't|cannot|unable to) (?:build|compile|install|download|fetch|clone|load)|\bsee above)");
    return error.contains(words);
}

bool isPythonException(const QString& line)
{
    static const QRegularExpression exception(R"(^(?:\[rank\d+\]:)? *[\w.]*(?:\wError|Exception)(?::|$))");
    return line.contains(exception);
}

bool chainsExceptions(const QString& line)
{
    return line.contains("During handling of the above exception") || line.contains("exception was the direct cause");
}

ErrorTrail::ErrorTrail(const std::vector<Diagnoser::Rule>& rules, Diagnoser::Place place)
{
    for (const Diagnoser::Rule& rule : rules) {
        if (rule.onlyAtEnd && rule.holdsIn(place)) {
            m_endRules.push_back(&rule);
        }
    }
}

void ErrorTrail::add(Line line)
{
    for (Suspect* suspect : {&m_cause, &m_lastResort, &m_vague}) {
        if (suspect->linesWanted > 0) {
            --suspect->linesWanted;
            suspect->context << QString::fromStdString(line.text);
        }
    }
    const bool endsTraceback = followTraceback(line.text);
    line.isError = line.isError || endsTraceback;
    m_recent.push_back(std::move(line));
    if (m_recent.size() > lastLines) {
        m_recent.pop_front();
    }
    const Line& added = m_recent.back();
    if (added.rule || added.isError) {
        if (!isSettled()) {
            weigh(added, endsTraceback);
        }
        m_quiet = 0;
    } else if (!m_tracebackIndent) {
        m_quiet += isDetail(added.text) ? 1 : plainLineWeight;
    }
    m_isChained = m_isChained && !endsTraceback;
    followBuildTool(added);
}

std::string_view ErrorTrail::lastLine() const
{
    // Python underlines a part of the line that it quotes.
    for (std::size_t place = m_recent.size(); place-- > 0;) {
        if (m_recent[place].text.find_first_not_of(" ~^") != std::string::npos) {
            return m_recent[place].text;
        }
    }
    return {};
}

/// Whether this is a traceback's last line, which names the exception.
bool ErrorTrail::followTraceback(std::string_view text)
{
    const std::size_t indent = text.find_first_not_of(' ');
    const std::string_view words = text.substr(indent);
    if (words.starts_with("Traceback (most recent")) {
        m_isChained = chainsExceptions(QString::fromUtf8(QByteArrayView(lastLine())));
        m_tracebackIndent = indent;
    } else if (m_tracebackIndent && indent <= *m_tracebackIndent) {
        m_tracebackIndent.reset();
        return true;
    }
    return false;
}

void ErrorTrail::followBuildTool(const Line& line)
{
    const std::string_view text = line.text;
    if (!line.isError && !m_isWindingDown && !hasPart(text, "*** ")) {
        return;
    }
    const bool isMakes = hasPart(text, ": *** ");
    const bool isNinjasEnd = hasPart(text, "ninja: build stopped");
    // These say that the command whose last words came just before has failed.
    if ((isMakes || isNinjasEnd) && !m_cause.rule && m_recent.size() > 1) {
        if (Suspect said = lastWordsAt(m_recent.size() - 2); said.rule) {
            m_cause = std::move(said);
            m_isConfirmed = true;
        }
    }
    if (hasPart(text, "]: *** ") || hasPart(text, "*** Waiting for") ||
        text.substr(text.find_first_not_of(' ')).starts_with("FAILED: ")) {
        m_isWindingDown = true;
    } else if (isMakes || isNinjasEnd || text.ends_with("(ignored)")) {
        m_isConfirmed = m_isConfirmed || (m_isWindingDown && m_cause.row >= 0 && !text.ends_with("(ignored)"));
        m_isWindingDown = false;
        m_quiet = 0;
    }
}

bool ErrorTrail::isGotOver() const
{
    return m_quiet >= wentOnWeight && !m_isWindingDown;
}

void ErrorTrail::weigh(const Line& line, bool endsTraceback)
{
    const bool isLastResort = line.rule && line.rule->lastResort;
    const bool saysLittle = isLastResort || (!line.rule && line.isVague);
    // ninja names the job that has failed before it shows the job's errors.
    const bool startsAnew = hasPart(line.text, "FAILED: ") && !m_isWindingDown && !m_isConfirmed;
    if (isGotOver() || startsAnew) {
        const bool passesOn = saysLittle && !isLastResort && !startsAnew;
        if (!(passesOn && (m_isConfirmed || isCompilersError(m_cause.line))) && (line.isError || !saysLittle)) {
            m_cause = {};
            m_isConfirmed = false;
        }
        if (!passesOn || !m_lastResort.isError) {
            m_vague = {};
            m_lastResort = line.isError && m_lastResort.isError ? Suspect() : m_lastResort;
        }
    }
    const std::size_t place = m_recent.size() - 1;
    if (!saysLittle) {
        if (displacesCause(line, endsTraceback)) {
            m_cause = suspectAt(place, line.rule);
            m_isConfirmed = false;
        }
        return;
    }
    m_isConfirmed = m_isConfirmed || (m_cause.row >= 0 && line.isError);
    Suspect& kept = isLastResort ? m_lastResort : m_vague;
    if (kept.row < 0 || (line.isError && !kept.isError)) {
        kept = suspectAt(place, line.rule);
    }
}

/// Of two errors close together, the first is usually the cause. These are the signs that it was not.
bool ErrorTrail::displacesCause(const Line& line, bool endsTraceback) const
{
    if (m_cause.row < 0 || line.isWarning) {
        return m_cause.row < 0;
    }
    const QString text = QString::fromStdString(line.text);
    if (!m_cause.rule) {
        return line.rule || (endsTraceback && !m_isConfirmed && !blamesAnother(text));
    }
    // A compiler's errors have rules in several files.
    const bool isAnotherTools = line.rule && line.rule->file != m_cause.rule->file &&
                                !(isCompilersError(text) && isCompilersError(m_cause.line));
    const bool mayFollow = line.rule && line.rule->consequence && (m_cause.rule->anyTool || !isAnotherTools);
    if (isShortage(*m_cause.rule) || m_isChained || mayFollow) {
        return false;
    }
    if (!line.rule) {
        return endsTraceback && !m_isConfirmed && !blamesAnother(text);
    }
    return m_cause.isWarning || (endsTraceback && !m_isConfirmed) ||
           (isAnotherTools && (line.isError || !m_cause.isError));
}

ErrorTrail::Suspect ErrorTrail::suspectAt(std::size_t place, const Diagnoser::Rule* rule) const
{
    const Line& line = m_recent[place];
    const auto linesHad = static_cast<qsizetype>(m_recent.size() - 1 - place);
    Suspect suspect{line.row,      QString::fromStdString(line.text), rule, {}, linesAfter - linesHad, line.isError,
                    line.isWarning};
    for (std::size_t index = place - std::min(place, linesBefore); index < m_recent.size(); ++index) {
        suspect.context << QString::fromStdString(m_recent[index].text);
    }
    return suspect;
}

ErrorTrail::Suspect ErrorTrail::lastWordsAt(std::size_t place) const
{
    const QString text = QString::fromStdString(m_recent[place].text);
    const QString before = place > 0 ? QString::fromStdString(m_recent[place - 1].text) : QString();
    const auto rule =
        std::ranges::find_if(m_endRules, [&](const Diagnoser::Rule* each) { return each->matches(text, before); });
    return rule == m_endRules.end() || text.startsWith("+ ") ? Suspect() : suspectAt(place, *rule);
}

ErrorTrail::Suspect ErrorTrail::culprit() const
{
    const bool isCleared = m_cause.rule && m_quiet >= clearedWeight && !m_isWindingDown && !isShortage(*m_cause.rule) &&
                           (m_cause.isWarning || !isCompilersError(m_cause.line));
    const Suspect cause = isCleared ? Suspect() : m_cause;
    // That status is a shell's for a missing command, so the wrappers that pass it on don't count as lines.
    static const QRegularExpression notFound(R"((?:code|status|Error):? 127\b)");
    const bool isPassedOn = std::ranges::any_of(
        m_recent, [](const Line& line) { return QString::fromStdString(line.text).contains(notFound); });
    const std::size_t reach = isPassedOn ? lastLines : endLines;
    for (std::size_t place = m_recent.size() - std::min(m_recent.size(), reach); place < m_recent.size(); ++place) {
        Suspect said = lastWordsAt(place);
        if (!said.rule) {
            continue;
        }
        const bool isLater = said.row > cause.row && !said.rule->consequence && !m_isConfirmed;
        const bool cameOfIt = cause.rule && cause.rule->consequence && !said.rule->consequence;
        // An engine may swap a line of standard output with the complaint that followed it.
        const bool endsOutput = said.row + 1 >= cause.row;
        if (isLater || cameOfIt || (!cause.rule && (endsOutput || blamesAnother(cause.line)))) {
            return said;
        }
    }
    const bool followsLastResort = m_lastResort.isError && cause.row > m_lastResort.row && blamesAnother(cause.line);
    if (cause.rule || (cause.row >= 0 && !followsLastResort)) {
        return cause;
    }
    if (isCleared) {
        return {};
    }
    return m_lastResort.row >= 0 ? m_lastResort : m_vague;
}

ErrorTrail::Suspect ErrorTrail::ending() const
{
    Suspect ending;
    for (const Line& line : m_recent) {
        ending.row = line.row;
        ending.context << QString::fromStdString(line.text);
    }
    return ending;
}

} // namespace rockyard
