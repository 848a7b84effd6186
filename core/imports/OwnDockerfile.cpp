#include "core/base/Error.h"
#include "core/imports/Readers.h"

#include <QDir>

namespace rockyard {
namespace {

/// Each as its words.
QList<QStringList> instructionsOfDockerfile(QString text)
{
    static const QRegularExpression comment(R"(^[ \t]*#.*\n?)", QRegularExpression::MultilineOption);
    static const QRegularExpression continuation(R"(\\[ \t]*\n)");
    QList<QStringList> instructions;
    for (const QString& line : text.remove(comment).remove(continuation).split('\n')) {
        if (QStringList words = line.simplified().split(' ', Qt::SkipEmptyParts); !words.isEmpty()) {
            words[0] = words[0].toUpper();
            instructions << words;
        }
    }
    return instructions;
}

/// A Dockerfile in a subfolder is often built from the top of its project. What it copies tells.
QString contextOfDockerfile(const QList<QStringList>& instructions, const QString& folder)
{
    static const QRegularExpression notPlain(R"(\A--|[*?$\["<]|://)");
    QStringList sources;
    for (const QStringList& words : instructions) {
        if ((words[0] == "COPY" || words[0] == "ADD") && words.filter("--from=").isEmpty()) {
            sources << words.mid(1, words.size() - 2);
        }
    }
    sources.removeIf([](const QString& source) { return source.contains(notPlain); });
    QDir context(folder);
    // Nobody copies all of the folder that only holds the Dockerfiles.
    static const QRegularExpression forDockerfiles(R"((?i)\A\.?(docker(files?)?|(dev)?containers?)\z)");
    if ((sources.contains(".") || sources.contains("./")) && context.dirName().contains(forDockerfiles) &&
        !context.exists(".git") && !context.exists(".dockerignore")) {
        context.cdUp();
    }
    for (int depth = 0; depth < 4 && !context.isRoot() && context != QDir::home(); ++depth) {
        if (std::ranges::all_of(sources, [&context](const QString& source) { return context.exists("./" + source); })) {
            return context.absolutePath();
        }
        if (context.exists(".git") || !context.cdUp()) {
            break;
        }
    }
    return folder;
}

} // namespace

bool looksLikeDockerfile(const QString& text)
{
    QList<QStringList> instructions = instructionsOfDockerfile(text);
    instructions.removeIf([](const QStringList& words) { return words[0] == "ARG"; });
    if (instructions.isEmpty()) {
        return false;
    }
    // A README may start with that word too.
    static const QRegularExpression from(R"(\AFROM (--\S+ )*\S+( (?i:as) \S+)?\z)");
    return instructions[0].join(' ').contains(from);
}

ImportDraft draftOfDockerfile(const QString& text, const QString& path)
{
    const QList<QStringList> instructions = instructionsOfDockerfile(text);
    const auto isFrom = [](const QStringList& words) { return words[0] == "FROM"; };
    if (std::ranges::none_of(instructions, isFrom)) {
        throw Error(tr("%1 has no FROM line.").arg(path), tr("Choose a whole Dockerfile."));
    }
    ImportDraft draft{.project = contextOfDockerfile(instructions, QFileInfo(path).absolutePath())};
    draft.nameAfter(draft.project.section('/', -1));
    draft.recipe.description = QString("Imported from %1.").arg(QDir(draft.project).relativeFilePath(path));
    draft.recipe.baseBuild = BaseBuild{path, draft.project};
    const auto lastStage = std::ranges::find_if(instructions.rbegin(), instructions.rend(), isFrom).base();
    for (const QStringList& words : QList<QStringList>(lastStage, instructions.end())) {
        if (words[0] == "WORKDIR") {
            draft.recipe.launch.workdir = workdirOfImage;
        } else if (words[0] == "EXPOSE") {
            for (QString port : words.mid(1)) {
                draft.attempt("EXPOSE " + port, [&] { draft.addPort(port.remove("/tcp")); });
            }
        } else if (words[0] == "ENTRYPOINT" || words[0] == "CMD") {
            draft.leaveOut(words.join(' '),
                           tr("Rockyard opens a shell instead. To run this, tick Entrypoint when you launch, or set "
                              "'entrypoint: true' under 'launch' in the recipe's file."));
        } else if (words[0] == "USER") {
            draft.leaveOut(words.join(' '), tr("Rockyard runs containers as your own user."));
        }
    }
    return draft;
}

} // namespace rockyard
