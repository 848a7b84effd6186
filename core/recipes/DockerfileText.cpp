#include "core/recipes/DockerfileText.h"

#include "core/base/Quoting.h"
#include "core/base/Text.h"
#include "core/recipes/StepCommands.h"

namespace rockyard {

void DockerfileText::startStage(const QString& parent, const QString& stage, const QString& comment)
{
    m_stage = stage;
    m_text += QString("\n# ---- %1\n").arg(comment);
    add(QString("FROM %1 AS %2").arg(parent, stage), "Starting from " + parent);
    m_steps.back().after = m_steps.size() > 1 ? parent : QString();
    m_stageContents[stage] = keyOf(parent);
    m_stageTexts[stage] = textKeyOf(parent);
}

void DockerfileText::runThrough(const QString& runner, const QString& mount)
{
    m_runner = runner;
    m_runnerFlags = {mount};
    add(QString(R"(SHELL ["%1", "/bin/sh", "-c"])").arg(runner), "Keeping each step's whole output");
}

void DockerfileText::add(const QString& instruction, const QString& title)
{
    const QString keyword = instruction.section(' ', 0, 0);
    if (QStringList{"RUN", "COPY", "ADD"}.contains(keyword) && std::exchange(m_lastComment, title) != title) {
        m_text += "# " + title + '\n';
    }
    m_text += instruction + '\n';
    m_stageContents[m_stage] += instruction + '\n';
    m_stageTexts[m_stage] += instruction + '\n';
    m_steps.push_back({m_stage, keyword, title, m_component, keyOf(m_stage)});
}

void DockerfileText::addRun(const QStringList& commands, const QString& title, const QStringList& flags)
{
    if (!commands.isEmpty()) {
        add(dockerfileRun(commands, m_runnerFlags + flags, m_runner), title);
    }
}

void DockerfileText::addDownload(const QString& url, const QString& path, const QString& title)
{
    add(QString("ADD %1 %2").arg(dockerfileQuote(url), path), title);
    m_steps.back().url = url;
}

void DockerfileText::addCopy(const QString& stage, const QString& paths, const QString& title)
{
    add(QString("COPY --from=%1 %2").arg(stage, paths), title);
    m_stageContents[m_stage] += keyOf(stage);
    m_steps.back().key = keyOf(m_stage);
    m_steps.back().after = stage;
}

void DockerfileText::addEnvironment(const TextMap& variables)
{
    TextMap words;
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        words[name] = environmentWord(name, value);
    }
    addAssignments("ENV", words);
}

void DockerfileText::addLabels(const TextMap& labels)
{
    TextMap words;
    for (const auto& [name, value] : labels.asKeyValueRange()) {
        words[name] = dockerfileQuote(value);
    }
    addAssignments("LABEL", words);
}

QString DockerfileText::keyOf(const QString& stage) const
{
    return shortHash(m_stageContents.value(stage));
}

QString DockerfileText::textKeyOf(const QString& stage) const
{
    return shortHash(m_stageTexts.value(stage));
}

void DockerfileText::addAssignments(const QString& keyword, const TextMap& quotedValues)
{
    QStringList assignments;
    for (const auto& [name, value] : quotedValues.asKeyValueRange()) {
        assignments << name + '=' + value;
    }
    if (!assignments.isEmpty()) {
        add(keyword + ' ' + assignments.join(" \\\n    "), "Setting " + quotedValues.keys().join(", "));
    }
}

} // namespace rockyard
