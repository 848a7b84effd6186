#pragma once

#include "core/model/Job.h"
#include "core/model/Recipe.h"

namespace rockyard {

/// A Dockerfile's instructions, each with a title for the user.
class DockerfileText {
public:
    /// BuildKit would warn of every variable that extends itself, in case the base has none of that name.
    explicit DockerfileText(const QString& heading) : m_text("# check=skip=UndefinedVar\n# " + heading + '\n') {}

    void startStage(const QString& parent, const QString& stage, const QString& comment);
    /// The steps that follow are that component's. Returns whose they were.
    QString setComponent(const QString& name) { return std::exchange(m_component, name); }
    /// Every later RUN goes through `runner`, with `mount`.
    void runThrough(const QString& runner, const QString& mount);
    void add(const QString& instruction, const QString& title);
    /// Adds nothing without commands. `flags` are the instruction's own, such as mounts.
    void addRun(const QStringList& commands, const QString& title, const QStringList& flags = {});
    void addDownload(const QString& url, const QString& path, const QString& title);
    void addCopy(const QString& stage, const QString& paths, const QString& title);
    void addEnvironment(const TextMap& variables);
    void addLabels(const TextMap& labels);

    const QString& text() const { return m_text; }
    const std::vector<BuildStep>& steps() const { return m_steps; }
    const QString& stage() const { return m_stage; }
    /// Changes whenever the stage, or one that it starts or copies from, changes.
    QString keyOf(const QString& stage) const;
    /// The same without the stages that it copies from, which builders judge by the files that come of them.
    QString textKeyOf(const QString& stage) const;

private:
    void addAssignments(const QString& keyword, const TextMap& quotedValues);

    QString m_text;
    std::vector<BuildStep> m_steps;
    QString m_stage;
    QString m_component;
    QString m_runner;
    QStringList m_runnerFlags;
    QString m_lastComment;
    TextMap m_stageContents;
    TextMap m_stageTexts;
};

} // namespace rockyard
