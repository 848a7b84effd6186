#pragma once

#include "core/model/Job.h"

#include <map>
#include <string_view>

namespace rockyard {

enum class LineKind : quint8 {
    Output,  ///< What a step printed.
    Chatter, ///< The builder's own headings and notes, which may quote a step's command.
    Verdict  ///< The builder's word that a step failed.
};

struct LinePlace {
    int step = -1; ///< Among the job's steps, or none.
    LineKind kind = LineKind::Output;
};

/// Follows a job's log, or only the lines of it that the job keeps as events, and tells its steps apart.
class StepReader {
public:
    explicit StepReader(const Job& job);

    /// Takes each line in turn, without its line break. Only events have a time.
    LinePlace read(std::string_view line, double time = 0);
    /// The step of a line that has yet to end.
    int guessStep(std::string_view start) const;
    /// With their states after the lines so far. Those that still run count until `now`.
    std::vector<BuildStep> steps(double now = 0) const;
    /// The step in which a failed build failed, if the log shows one.
    int failedStep() const { return m_failed >= 0 ? m_failed : m_current; }

private:
    std::optional<LinePlace> readEvent(const QString& key, double time);
    void settleReusedSteps();
    LinePlace readBuildKit(std::string_view line, double time);
    LinePlace readVertexNote(int vertex, const QString& note, double time);
    LinePlace readSequential(std::string_view line, double time);
    bool startSequential(const QString& line, double time);
    bool startOwnSequential(const QString& line, double time);
    int ownLayerOf(const QString& heading) const;
    int stepQuoted(const QString& quote) const;
    int phaseNamed(const QString& name) const;
    int layerOf(const QString& stage, int number, int total) const;
    void start(int step, double time);
    void end(int step, StepState state, double time);

    std::vector<BuildStep> m_steps;
    std::vector<double> m_startTimes;
    std::vector<std::vector<int>> m_stages; ///< The instructions of each.
    int m_folderFormat;
    bool m_isBuildKit;
    bool m_isBuilding = false;
    bool m_isBuildingBase = false; ///< From the user's own Dockerfile.
    bool m_baseIsContext = false;  ///< BuildKit was given it as a named context.
    bool m_isChecking = false;
    int m_current = -1;
    int m_failed = -1;
    int m_lastVertexStep = -1;
    std::vector<int> m_stepOfVertex;
    std::map<int, QString> m_lastOfStage; ///< For Podman: the text of the last step to start in each stage.
};

/// Where the text of a line starts, after BuildKit's "#12 3.456 ". Zero for any other line.
std::size_t outputStart(std::string_view line);

/// "pull", for the line "==> [pull] Pulling debian". Empty for one that is no event.
QString eventKey(std::string_view line, int folderFormat);

/// What a verdict adds to the command that it quotes: "exit code 137", or the engine's own trouble.
QString reasonInVerdict(const QString& verdict);

} // namespace rockyard
