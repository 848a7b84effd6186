#pragma once

#include "core/model/Job.h"
#include "core/recipes/BuildContext.h"

namespace rockyard {

/// A Dockerfile's instructions, each with a title for the user.
class DockerfileText {
public:
    /// With `asOneFile`, a first stage writes the context's files, and the others copy them from there.
    explicit DockerfileText(BuildContext& context, bool asOneFile = false) : m_context(context), m_asOneFile(asOneFile)
    {
    }

    void startStage(const QString& parent, const QString& stage, const QString& comment);
    /// The steps that follow are that component's. Returns whose they were.
    QString setComponent(const QString& name) { return std::exchange(m_component, name); }
    /// Every later RUN goes through `runner`, with `mount`.
    void runThrough(const QString& runner, const QString& mount);
    void add(const QString& instruction, const QString& title);
    /// The next RUN also gets the files of these commands, which something else will run.
    void provideFor(const QStringList& commands) { m_providedFor << commands; }
    /// Copies the files that the commands use, unless the stage has them.
    void copyFilesFor(const QStringList& commands);
    /// Adds nothing without commands, and copies their files first. `flags` are the instruction's own, such as mounts.
    void addRun(const QStringList& commands, const QString& title, const QStringList& flags = {});
    void addDownload(const QString& url, const QString& path, const QString& title);
    void addCopy(const QString& stage, const QString& paths, const QString& title);
    void addEnvironment(const TextMap& variables);
    void addLabels(const TextMap& labels);

    QString text(const QStringList& heading) const;
    const std::vector<BuildStep>& steps() const { return m_steps; }
    const QString& stage() const { return m_stage; }
    /// Changes whenever the stage, or one that it starts or copies from, changes.
    QString keyOf(const QString& stage) const;
    /// The same without the stages that it copies from, which builders judge by the files that come of them.
    QString textKeyOf(const QString& stage) const;

private:
    void addComment(const QString& title);
    QString filesStage() const;
    void addAssignments(const QString& keyword, const TextMap& quotedValues);

    BuildContext& m_context;
    bool m_asOneFile;
    QString m_base;
    QString m_text;
    std::vector<BuildStep> m_steps;
    QString m_stage;
    QString m_component;
    QString m_runner;
    QStringList m_runnerFlags;
    QString m_lastComment;
    QStringList m_providedFor;
    QMap<QString, QStringList> m_stageFiles;
    TextMap m_stageContents;
    TextMap m_stageTexts;
};

} // namespace rockyard
