#include "core/base/Error.h"
#include "core/base/Quoting.h"
#include "core/imports/Readers.h"
#include "core/imports/RunFlags.h"
#include "core/imports/ShellWords.h"
#include "core/model/Startup.h"
#include "core/recipes/Tokens.h"

namespace rockyard {
namespace {

struct FoundLine {
    QString before;
    QString arguments; ///< What follows `run`, and perhaps more text after that.
    int others = 0;
};

/// What follows the first use in `later` of the alias that `lead` defines.
QString argumentsOfAlias(const QString& lead, const QString& later)
{
    static const QRegularExpression definition(R"(\balias[ \t]+(\w+)=)");
    const QString name = definition.match(lead).captured(1);
    const QRegularExpression use(R"(\n[ \t]*(?:\$ )?)" + name + R"(([ \t][\s\S]*))");
    return name.isEmpty() ? QString() : use.match(later).captured(1);
}

std::optional<FoundLine> findRunLine(const QString& text)
{
    static const QRegularExpression call(R"(^(.*?)\b(?:docker|podman)[ \t]+(?:container[ \t]+)?run(?=[ \t]+\S|\\))",
                                         QRegularExpression::MultilineOption);
    static const QRegularExpression prose(R"(\b(?!(?:sudo|exec|time|then|do|else)\b)(?<![=/-])[A-Za-z]+,? +\z)");
    static const QRegularExpression opener(R"((?:=(['"])|(`))[^'"`]*\z)");
    QList<QRegularExpressionMatch> commands;
    QList<QRegularExpressionMatch> doubtful;
    for (const QRegularExpressionMatch& match : call.globalMatch(text)) {
        const QString lead = match.captured(1);
        if (!lead.contains(prose) || text.mid(match.capturedEnd(), 2) == " -") {
            // That is a comment, or root's prompt.
            (lead.trimmed().startsWith('#') || lead.contains(prose) ? doubtful : commands) << match;
        }
    }
    const QList<QRegularExpressionMatch>& found = commands.isEmpty() ? doubtful : commands;
    if (found.isEmpty()) {
        return std::nullopt;
    }
    FoundLine line{text.left(found[0].capturedStart()), text.mid(found[0].capturedEnd()),
                   static_cast<int>(found.size()) - 1};
    // An alias, or code within a sentence.
    if (const auto quote = opener.match(found[0].captured(1)); quote.hasMatch()) {
        line.arguments = line.arguments.section(quote.captured(1) + quote.captured(2), 0, 0);
        line.arguments += argumentsOfAlias(found[0].captured(1), text.mid(found[0].capturedEnd()));
    }
    return line;
}

/// As shell text, which takes its secrets from variables.
QString commandOfWords(const QStringList& words, ImportDraft& draft)
{
    static const QRegularExpression unfit("[^A-Z0-9]+");
    TextMap secrets;
    QStringList quoted;
    QString previous;
    for (const QString& word : words) {
        requireKnownWord(word);
        const bool isJoined = word.startsWith("--") && word.contains('=');
        const QString flag = isJoined ? word.section('=', 0, 0) : previous;
        const QString value = isJoined ? word.section('=', 1) : word;
        if (!value.contains(' ') && !value.startsWith('-') && looksLikeSecret(flag, value)) {
            QString name = ("SECRET " + flag.toUpper()).split(unfit, Qt::SkipEmptyParts).join('_');
            name += secrets.contains(name) ? QString::number(quoted.size()) : QString();
            secrets[name] = value;
            quoted << (isJoined ? shellQuote(flag + '=') : QString()) + "\"$" + name + '"';
        } else if (withoutTokens(word) != word) {
            refuseSetting(tr("It contains a token. Add it yourself, and replace the token with a variable that is set "
                             "from a secret."));
        } else {
            quoted << shellQuote(word);
        }
        previous = word.startsWith("--") && !isJoined ? word : QString();
    }
    draft.secretValues.insert(secrets);
    return quoted.join(' ');
}

void takeCommand(const RunWords& run, ImportDraft& draft)
{
    static const QRegularExpression onlyWaits(R"(\A(sleep (inf|infinity|\d+d?)|tail -f /dev/null)\z)");
    LaunchDefaults& launch = draft.recipe.launch;
    QStringList words = run.rest.mid(1);
    if (run.entrypoint && !run.entrypoint->isEmpty()) {
        words.prepend(*run.entrypoint);
    }
    if (isBareShell(words) || words.join(' ').contains(onlyWaits)) {
        return;
    }
    draft.attempt(tr("The command %1").arg(words.join(' ')), [&] {
        launch.command = commandOfWords(words, draft);
        launch.entrypoint = !run.entrypoint;
    });
}

} // namespace

std::optional<ImportDraft> draftOfRunLine(const QString& text, const QString& project)
{
    const std::optional<FoundLine> line = findRunLine(text);
    if (!line) {
        return std::nullopt;
    }
    ImportDraft draft{.project = project, .shellVariables = shellAssignments(line->before)};
    Recipe& recipe = draft.recipe;
    const RunWords run = readRunFlags(splitShellWords(line->arguments, draft.shellVariables), draft);
    recipe.description = "Imported from a docker run line.";
    recipe.base = run.rest.value(0);
    if (recipe.base.isEmpty() || hasMarks(recipe.base)) {
        recipe.base = "ubuntu:24.04";
        draft.leaveOut(
            tr("The image %1").arg(run.rest.value(0)),
            tr("The line does not name it, so the base is %1. Change that before you build.").arg(recipe.base));
        draft.nameAfter({});
    } else if (isImageReference(recipe.base)) {
        draft.nameAfter(imageStem(recipe.base));
    } else {
        throw Error(tr("'%1' is where the line's image should be, but is not an image name.")
                        .arg(withoutTokens(recipe.base).left(100)),
                    tr("Check that each line but the last ends in a backslash, and that each flag has its value."));
    }
    takeCommand(run, draft);
    LaunchDefaults& launch = recipe.launch;
    if (launch.workdir.isEmpty() && (launch.sync.isEmpty() || (!launch.command.isEmpty() && !draft.startsInProject))) {
        launch.workdir = workdirOfImage;
    }
    if (line->others > 0) {
        draft.leaveOut(tr("The other run lines"), tr("Only the first is read. Paste another by itself to import it."));
    }
    draft.finish();
    return draft;
}

} // namespace rockyard
