#pragma once

#include "core/logs/Diagnoser.h"

#include <deque>

namespace rockyard {

/// Whether an error only passes on that something else has failed, to judge by its words.
bool blamesAnother(const QString& error);
bool isPythonException(const QString& line);
/// Whether Python says here that the next traceback comes of the last.
bool chainsExceptions(const QString& line);

/// Follows a step's lines, and keeps the first error of the failure that ended it.
class ErrorTrail {
public:
    static constexpr qsizetype endLines = 3;

    struct Line {
        qint64 row = -1;
        std::string text;
        const Diagnoser::Rule* rule = nullptr;
        bool isError = false;
        bool isVague = false;
        bool isWarning = false;
    };

    /// A line that may explain the failure, among its neighbours.
    struct Suspect {
        qint64 row = -1;
        QString line;
        const Diagnoser::Rule* rule = nullptr;
        QStringList context;
        qsizetype linesWanted = 0;
        bool isError = false;
        bool isWarning = false;
    };

    ErrorTrail(const std::vector<Diagnoser::Rule>& rules, Diagnoser::Place place);

    void add(Line line);
    std::string_view lastLine() const;
    /// While make or ninja waits for its other jobs, nothing that they print changes the cause.
    bool isSettled() const { return m_isWindingDown && m_cause.rule; }
    /// Its row is -1 if no line is suspect.
    Suspect culprit() const;
    Suspect ending() const;

private:
    Suspect suspectAt(std::size_t place, const Diagnoser::Rule* rule) const;
    Suspect lastWordsAt(std::size_t place) const;
    bool followTraceback(std::string_view text);
    void followBuildTool(const Line& line);
    void weigh(const Line& line, bool endsTraceback);
    bool displacesCause(const Line& line, bool endsTraceback) const;
    bool isGotOver() const;

    std::vector<const Diagnoser::Rule*> m_endRules;
    std::deque<Line> m_recent;
    Suspect m_cause;
    Suspect m_lastResort;
    Suspect m_vague;
    qint64 m_quiet = 0;         ///< How much was printed since the last error.
    bool m_isConfirmed = false; ///< A tool has reported a failure soon after the cause.
    bool m_isWindingDown = false;
    bool m_isChained = false;
    std::optional<std::size_t> m_tracebackIndent;
};

} // namespace rockyard
