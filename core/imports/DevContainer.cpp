#include "core/base/Error.h"
#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/imports/Readers.h"
#include "core/imports/RunFlags.h"
#include "core/imports/ShellWords.h"
#include "core/recipes/Tokens.h"
#include "core/recipes/Validation.h"

#include <QDir>

namespace rockyard {
namespace {

QJsonObject parseCommentedJson(const QString& text, const QString& path)
{
    static const QRegularExpression comment(R"(("(?:[^"\\]++|\\.)*+")|//[^\n]*|/\*[\s\S]*?\*/)");
    static const QRegularExpression lastComma(R"(("(?:[^"\\]++|\\.)*+")|,(?=\s*[}\]]))");
    const auto keepStrings = [](const QRegularExpressionMatch& match) {
        return match.capturedLength(1) > 0 ? match.captured() : QString(match.captured().count('\n'), '\n');
    };
    const QByteArray plain =
        replaceMatches(replaceMatches(text, comment, keepStrings), lastComma, keepStrings).toUtf8();
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(plain, &problem);
    if (!document.isObject()) {
        throw Error(tr("%1, line %2: %3.")
                        .arg(path)
                        .arg(plain.left(problem.offset).count('\n') + 1)
                        .arg(document.isNull() ? problem.errorString() : tr("it holds no object")),
                    tr("Correct its JSON. Comments and trailing commas are fine."));
    }
    return document.object();
}

QString projectOfDevContainer(const QString& folder)
{
    for (const int depth : {1, 2}) {
        if (folder.section('/', -depth, -depth) == ".devcontainer") {
            return folder.section('/', 0, -depth - 1);
        }
    }
    return folder;
}

class DevContainerReader {
public:
    DevContainerReader(const QString& text, const QString& path)
        : m_path(path), m_folder(QFileInfo(path).absoluteDir()), m_json(parseCommentedJson(text, path)),
          m_draft{.project = projectOfDevContainer(m_folder.absolutePath())}
    {
    }

    ImportDraft read()
    {
        m_draft.nameAfter(m_draft.project.section('/', -1));
        m_draft.recipe.description = QString("Imported from %1.").arg(QDir(m_draft.project).relativeFilePath(m_path));
        readWorkspace();
        readBase();
        readRunArguments();
        readMounts();
        readVariables(m_json.take("containerEnv").toObject());
        readVariables(m_json.take("remoteEnv").toObject());
        readPorts();
        readSetup();
        for (const char* silent : {"name", "$schema", "init"}) {
            m_json.remove(silent);
        }
        for (const QString& key : m_json.keys()) {
            m_draft.leaveOut(key, whyKeyIsLeftOut(key));
        }
        m_draft.finish();
        return m_draft;
    }

private:
    static QString whyKeyIsLeftOut(const QString& key)
    {
        if (key == "initializeCommand") {
            return tr("It would run on this computer. Run it yourself if you trust it.");
        }
        if (key == "features") {
            return tr("Features are not installed. Add what you need as components, packages or run steps.");
        }
        if (key.endsWith("Command")) {
            return tr("Only the commands that set up a new container are run.");
        }
        return key.contains("User") ? tr("Rockyard runs containers as your own user.")
                                    : tr("Rockyard has no such setting.");
    }

    QString valueOf(const QRegularExpressionMatch& variable) const
    {
        const QString name = variable.captured(1);
        const QString argument = variable.captured(2);
        if (name == "localEnv" || name == "env") {
            return argument == "HOME" ? QString(homeMark)
                                      : qEnvironmentVariable(argument.toUtf8().constData(), variable.captured(3));
        }
        if (name == "containerEnv") {
            return m_draft.recipe.launch.env.value(argument, unknownMark + variable.captured());
        }
        const TextMap known{{"localWorkspaceFolder", projectMark},
                            {"localWorkspaceFolderBasename", m_draft.project.section('/', -1)},
                            {"containerWorkspaceFolder", m_workspace},
                            {"containerWorkspaceFolderBasename", m_workspace.section('/', -1)},
                            {"devcontainerId", shortHash(m_path)}};
        return known.value(name, variable.captured()); // Any other is the shell's.
    }

    QString expand(const QJsonValue& value) const
    {
        static const QRegularExpression variable(R"(\$\{(\w+)(?::([^:}]*)(?::([^}]*))?)?\})");
        return replaceMatches(value.toVariant().toString(), variable,
                              [this](const QRegularExpressionMatch& match) { return valueOf(match); });
    }

    /// A secret of this computer's environment stays one, whatever it is called in the container.
    bool takesLocalSecret(const QJsonValue& value) const
    {
        static const QRegularExpression local(R"(\$\{(?:localEnv|env):([^:}]*)[^}]*\})");
        bool takes = false;
        for (const QRegularExpressionMatch& match : local.globalMatch(compactJson({{"", value}}))) {
            takes |= looksLikeSecret(match.captured(1), expand(match.captured()));
        }
        return takes;
    }

    static void requireLocalValues(const QString& written)
    {
        static const QRegularExpression withoutDefault(R"(\$\{(?:localEnv|env):([^:}]*)\})");
        // Files name both of these, for people on any system.
        const QStringList homes{"HOME", "USERPROFILE"};
        for (const QRegularExpressionMatch& match : withoutDefault.globalMatch(written)) {
            const QString name = match.captured(1);
            if (!homes.contains(name) && !qEnvironmentVariableIsSet(name.toUtf8().constData())) {
                refuseSetting(tr("%1 has no value on this computer.").arg(name));
            }
        }
    }

    void readWorkspace()
    {
        const QString usual = "/workspaces/" + m_draft.project.section('/', -1);
        const QString given = expand(m_json.take("workspaceFolder")).replace(projectMark, usual);
        const QJsonValue mount = m_json.take("workspaceMount");
        m_workspace = given.isEmpty() ? usual : given;
        m_draft.attempt("workspaceMount", [&] {
            if (!mount.isString()) {
                m_draft.addMount({projectMark, isWithin(m_workspace, usual) ? usual : m_workspace});
            } else if (!expand(mount).isEmpty()) {
                m_draft.addMountFields(expand(mount));
            }
        });
        if (LaunchDefaults& launch = m_draft.recipe.launch; !launch.sync.isEmpty() && launch.syncTarget.isEmpty()) {
            launch.syncTarget = usual;
        }
        if (!given.isEmpty()) {
            m_draft.attempt("workspaceFolder", [&] { m_draft.setWorkdir(given); });
        }
    }

    QString pathOf(const QJsonValue& value) const
    {
        const QString path = expand(value).replace(projectMark, m_draft.project).replace(homeMark, QDir::homePath());
        return QDir::cleanPath(m_folder.absoluteFilePath(path.isEmpty() ? "." : path));
    }

    void readBase()
    {
        QJsonObject build = m_json.take("build").toObject();
        for (const auto& [earlier, key] : {std::pair("dockerFile", "dockerfile"), {"context", "context"}}) {
            if (m_json.contains(earlier)) {
                build[key] = m_json.take(earlier);
            }
        }
        if (!build.contains("dockerfile")) {
            m_draft.recipe.base = expand(m_json.take("image"));
            if (m_draft.recipe.base.isEmpty()) {
                throw Error(tr("%1 has neither an image nor a Dockerfile.").arg(m_path),
                            m_json.contains("dockerComposeFile")
                                ? tr("Compose files are not read. Import the Dockerfile of its service.")
                                : tr("Give it 'image', or 'build' with 'dockerfile'."));
            }
            requireImageReference(m_draft.recipe.base);
            return;
        }
        BaseBuild base{pathOf(build.take("dockerfile")), pathOf(build.take("context")), expand(build.take("target"))};
        if (!QFileInfo(base.dockerfile).isFile()) {
            throw Error(tr("There is no Dockerfile at %1.").arg(base.dockerfile),
                        tr("Import the devcontainer.json from its place in the project's folder."));
        }
        const QJsonObject arguments = build.take("args").toObject();
        for (const QString& name : arguments.keys()) {
            m_draft.attempt("build.args." + name, [&] {
                requireLocalValues(arguments[name].toString());
                const QString value = expand(arguments[name]);
                if (looksLikeSecret(name, value) || takesLocalSecret(arguments[name])) {
                    refuseSetting(tr("It looks like a token, and a build argument stays in the image's history."));
                }
                requireKnownWord(value);
                requireVariable(name, value);
                base.args[name] = value;
            });
        }
        m_draft.recipe.baseBuild = base;
        for (const QString& key : build.keys()) {
            m_draft.leaveOut("build." + key, whyKeyIsLeftOut(key));
        }
    }

    void readRunArguments()
    {
        QStringList words;
        for (const auto& word : m_json.take("runArgs").toArray()) {
            words << (takesLocalSecret(word) ? word.toString().replace("${", unknownMark + QString("${"))
                                             : expand(word));
        }
        for (const auto& [key, flag] : {std::pair("capAdd", "--cap-add="), {"securityOpt", "--security-opt="}}) {
            for (const QString& value : jsonStrings(m_json.take(key))) {
                words.prepend(flag + value);
            }
        }
        while (!words.isEmpty()) {
            RunWords run = readRunFlags(words, m_draft);
            if (run.entrypoint) {
                m_draft.leaveOut("--entrypoint", tr("Rockyard opens a shell instead."));
            }
            if (!run.rest.isEmpty()) {
                m_draft.leaveOut(run.rest.takeFirst(), tr("It is in runArgs, but is not a flag."));
            }
            words = run.rest;
        }
    }

    void readMounts()
    {
        for (const auto& item : m_json.take("mounts").toArray()) {
            const QJsonObject mount = item.toObject();
            const QString written = item.isString() ? item.toString()
                                                    : QString("type=%1,source=%2,target=%3")
                                                          .arg(mount["type"].toString(), mount["source"].toString(),
                                                               mount["target"].toString());
            m_draft.attempt(written, [&] {
                requireLocalValues(written);
                if (takesLocalSecret(written)) {
                    refuseSetting(tr("Its path would hold a token."));
                }
                m_draft.addMountFields(expand(written));
            });
        }
    }

    void readVariables(const QJsonObject& variables)
    {
        for (const QString& name : variables.keys()) {
            m_draft.attempt(name, [&] { readVariable(name, variables[name]); });
        }
    }

    void readVariable(const QString& name, const QJsonValue& written)
    {
        const QString value = expand(written);
        const QRegularExpression itself(unknownMark + (R"(\$\{containerEnv:)" + QRegularExpression::escape(name)) +
                                        R"((:[^}]*)?\})");
        const QString extending = QString(value).replace(itself, "${" + name + '}');
        if (written.isNull() || (value.isEmpty() && !written.toString().isEmpty())) {
            refuseSetting(tr("It has no value on this computer."));
        }
        if (takesLocalSecret(written)) {
            requireVariable(name, {});
            requireKnownWord(value);
            m_draft.secretValues[name] = value;
        } else if (extending != value && !hasMarks(extending) && withoutTokens(extending) == extending) {
            // Only the image knows what it extends.
            requireVariable(name, extending);
            m_draft.recipe.env[name] = extending;
        } else {
            m_draft.addVariable(name, value);
        }
    }

    void readPorts()
    {
        for (const char* key : {"forwardPorts", "appPort"}) {
            const QJsonValue given = m_json.take(key);
            for (const auto& item : given.isArray() || given.isUndefined() ? given.toArray() : QJsonArray{given}) {
                static const QRegularExpression ownAddress(R"(\A(localhost|[\d.:]+):)");
                const QString port = expand(item);
                m_draft.attempt(key + (' ' + port), [&] { m_draft.addPort(QString(port).remove(ownAddress)); });
            }
        }
    }

    QString commandText(const QJsonValue& command) const
    {
        QStringList words;
        for (const auto& word : command.toArray()) {
            words << expand(word);
        }
        const QString text = (command.isArray() ? shellJoin(words) : expand(command)).replace(projectMark, m_workspace);
        requireKnownWord(text);
        if (withoutTokens(text) != text || takesLocalSecret(command)) {
            refuseSetting(tr("It contains a token. Add it yourself, and replace the token with a variable that is set "
                             "from a secret."));
        }
        return text.trimmed();
    }

    void readSetup()
    {
        QStringList commands;
        for (const char* key : {"onCreateCommand", "updateContentCommand", "postCreateCommand"}) {
            const QJsonValue given = m_json.take(key);
            const QJsonObject named = given.isObject() ? given.toObject() : QJsonObject{{key, given}};
            for (const auto& command : named) {
                m_draft.attempt(key, [&] { commands << commandText(command); });
            }
        }
        commands.removeAll({});
        if (commands.size() > 1) {
            std::ranges::for_each(commands, [](QString& command) { command = "sh -c " + shellQuote(command); });
        }
        m_draft.recipe.launch.setup = commands.join(" && ");
    }

    QString m_path;
    QDir m_folder;
    QJsonObject m_json; ///< What has yet to be read.
    ImportDraft m_draft;
    QString m_workspace; ///< In the container.
};

} // namespace

ImportDraft draftOfDevContainer(const QString& text, const QString& path)
{
    return DevContainerReader(text, path).read();
}

} // namespace rockyard
