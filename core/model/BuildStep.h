#pragma once

#include <QStringList>

namespace rockyard {

enum class StepState { Pending, Running, Done, Cached, Failed, Stopped };
QString stateName(StepState state);

/// The phase that builds the user's own Dockerfile. The stage of each of its instructions is this, a colon and its
/// name.
inline constexpr const char* ownDockerfilePhase = "dockerfile";

/// One instruction of the Dockerfile, or one of the job's own phases around them.
struct BuildStep {
    QString stage;     ///< For a phase: pull, base, fetch, queue, export, check or tag.
    QString keyword;   ///< Empty for a phase.
    QString title;     ///< "Compiling ucx".
    QString component; ///< Empty for a step that serves several, or none.
    QString key;       ///< On one base, the same key means that the cache can serve it.
    QString after;     ///< The other stage that it starts or copies from.
    QString url;       ///< That an ADD downloads.
    StepState state = StepState::Pending;
    double seconds = 0;
    QString progress; ///< Of a pull: "2 of 5 layers, 120 of 900 MB".

    bool operator==(const BuildStep&) const = default;
    bool isPhase() const { return keyword.isEmpty(); }
    bool isOfOwnDockerfile() const { return stage.section(':', 0, 0) == ownDockerfilePhase; }
    bool hasEnded() const { return state != StepState::Pending && state != StepState::Running; }
    /// False for instructions that only set something, and for phases that this job has had no need of.
    bool isWorthListing() const;
    /// Its component, or the part of the job that it belongs to.
    QString group() const;
    /// "12 s", "cached", or nothing before it starts.
    QString describeTime() const;
};

} // namespace rockyard
