#include "core/recipes/DockerfileText.h"

#include "core/base/Quoting.h"
#include "core/base/Text.h"
#include "core/recipes/StepCommands.h"

namespace rockyard {
namespace {

QString wrapped(const QStringList& words, const QString& lineBreak)
{
    QStringList lines{words.front()};
    for (const QString& word : words.mid(1)) {
        if (lines.back().size() + word.size() < longestCommand) {
            lines.back() += ' ' + word;
        } else {
            lines << word;
        }
    }
    return lines.join(lineBreak);
}

} // namespace

QString DockerfileText::text(const QStringList& heading) const
{
    // BuildKit would warn of every variable that extends itself, in case the base has none of that name.
    QString text = "# check=skip=UndefinedVar\n";
    for (const QString& sentence : heading) {
        text += "# " + wrapped(sentence.simplified().split(' '), "\n# ") + '\n';
    }
    return text + (m_asOneFile ? filesStage() : QString()) + m_text;
}

QString DockerfileText::filesStage() const
{
    constexpr qsizetype mostBytesInAStep = 100'000; // The kernel takes no longer argument than 128 KB.
    QStringList steps{"RUN mkdir -p /context/helpers /context/steps /context/patches"};
    for (const auto& [path, content] : m_context.files().asKeyValueRange()) {
        for (const QString& command : fileWritingCommands("/context/" + path, content)) {
            if ((steps.back() + command).toUtf8().size() < mostBytesInAStep) {
                steps.back() += " \\\n    && " + command;
            } else {
                steps << "RUN " + command;
            }
        }
    }
    return QString(
               "\n# ---- The files that the steps use\nFROM %1 AS files\nUSER root\nSHELL [\"/bin/sh\", \"-c\"]\n%2\n")
        .arg(m_base, steps.join('\n'));
}

void DockerfileText::startStage(const QString& parent, const QString& stage, const QString& comment)
{
    m_stage = stage;
    m_base = m_steps.empty() ? parent : m_base;
    m_stageFiles[stage] = m_stageFiles.value(parent);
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

void DockerfileText::addComment(const QString& title)
{
    if (std::exchange(m_lastComment, title) != title) {
        m_text += "# " + title + '\n';
    }
}

void DockerfileText::add(const QString& instruction, const QString& title)
{
    m_text += instruction + '\n';
    m_stageContents[m_stage] += instruction + '\n';
    m_stageTexts[m_stage] += instruction + '\n';
    m_steps.push_back({m_stage, instruction.section(' ', 0, 0), title, m_component, keyOf(m_stage)});
}

void DockerfileText::copyFilesFor(const QStringList& commands)
{
    QStringList words{m_asOneFile ? "COPY --from=files" : "COPY"};
    const TextMap files = m_context.filesUsedBy(commands + std::exchange(m_providedFor, {}));
    for (const auto& [path, content] : files.asKeyValueRange()) {
        if (!m_stageFiles[m_stage].contains(path)) {
            m_stageFiles[m_stage] << path;
            m_stageContents[m_stage] += content;
            m_stageTexts[m_stage] += content;
            words << (m_asOneFile ? "/context/" + path : path);
        }
    }
    if (words.size() > 1) {
        add(wrapped(words << scriptFolder, " \\\n    "), "Copying a step's files");
    }
}

void DockerfileText::addRun(const QStringList& commands, const QString& title, const QStringList& flags)
{
    if (!commands.isEmpty()) {
        addComment(title);
        copyFilesFor(commands);
        add(dockerfileRun(commands, m_runnerFlags + flags, m_runner), title);
    }
}

void DockerfileText::addDownload(const QString& url, const QString& path, const QString& title)
{
    addComment(title);
    add(QString("ADD %1 %2").arg(dockerfileQuote(url), path), title);
    m_steps.back().url = url;
}

void DockerfileText::addCopy(const QString& stage, const QString& paths, const QString& title)
{
    addComment(title);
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
