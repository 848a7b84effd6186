#include "core/recipes/Validation.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

bool hasForm(const QString& text, const QString& pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

void requireForm(const QString& text, const QString& pattern, const QString& what, const QString& advice)
{
    if (!hasForm(text, pattern)) {
        throw Error(QString("'%1' is not %2.").arg(text.left(200), what), advice);
    }
}

} // namespace

// The message leaves the text out, since it holds the secret.
void refuseCredentials(const QString& text)
{
    static const QRegularExpression credentials(R"((?:https?|git)://[^/\s]*@)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (text.contains(credentials)) {
        throw Error("A URL holds credentials, which would end up in the image's history and the logs.",
                    "Remove them, and use a mirror that the host can read without a login.");
    }
}

void requireRecipeName(const QString& name)
{
    requireForm(name, "[A-Za-z0-9][A-Za-z0-9._-]{0,62}", "a recipe name",
                "Use up to 63 letters, digits, dots, dashes and underscores.");
}

void requireComponentName(const QString& name)
{
    requireForm(name, "[A-Za-z0-9][A-Za-z0-9._-]{0,62}", "a component name",
                "Use up to 63 letters, digits, dots, dashes and underscores.");
}

void requireTarget(const QString& target)
{
    requireForm(target, "gfx[0-9]{1,2}[0-9a-f]{2}", "a GPU target", "Write it like gfx942, gfx90a or gfx1100.");
}

void requireVersion(const QString& version)
{
    requireForm(version, R"((?!-)[^\x00-\x20\x7f~^:?*\[\\]{0,255})", "a branch, tag, commit or release",
                "Check it for spaces and stray characters.");
}

void requireSource(const QString& url)
{
    refuseCredentials(url);
    requireForm(url, R"(((?:https?|git)://[^\x00-\x20\x7f]+)?)", "a source that a build can fetch",
                "Give an https://, http:// or git:// URL of a git repository or a tar archive.");
}

void requireAptPackage(const QString& package)
{
    requireForm(package, "[a-z0-9][a-z0-9+.:-]+([=/][A-Za-z0-9+.:~-]+)?", "an apt package",
                "List each package on its own, as NAME or NAME=VERSION.");
}

void requirePipRequirement(const QString& requirement)
{
    refuseCredentials(requirement);
    requireForm(requirement, R"([^\s-][^\x00-\x1f]*)", "a pip requirement",
                "List each package on its own. For another index, set PIP_INDEX_URL under env.");
}

void requireVariable(const QString& name, const QString& value)
{
    requireForm(name, "[A-Za-z_][A-Za-z0-9_]*", "a variable name", "Use letters, digits and underscores.");
    refuseCredentials(value);
    if (!hasForm(value, R"([^\x00-\x08\x0a-\x1f]*)")) {
        throw Error(QString("The value of %1 holds a line break or a control character.").arg(name),
                    "A Dockerfile can't carry those. Keep the value on one line.");
    }
}

void requireWorkspace(const QString& path)
{
    requireForm(path, R"((~|~?/[^\x00-\x1f]+)?)", "a folder on the host", "Start it with / or ~/.");
}

void requireChoice(const ComponentChoice& choice, const Catalog& catalog)
{
    requireComponentName(choice.name);
    requireVersion(choice.version);
    requireSource(choice.source);
    const CatalogEntry& entry = catalog.entryFor(choice);
    if (entry.isCompiled() && choice.source.isEmpty() && entry.source.isEmpty()) {
        throw Error(QString("%1 has no source.").arg(choice.name), "Give the URL of its git repository as its source.");
    }
    if (!entry.isCompiled() && !(choice.version + choice.source).isEmpty()) {
        throw Error(
            QString("%1 comes from the base or its distribution, so it takes no version or source.").arg(choice.name),
            "Leave that empty, or choose a base that has the version you need.");
    }
    for (const auto& [name, value] : choice.options.asKeyValueRange()) {
        refuseCredentials(value);
        if (!entry.options.contains(name)) {
            throw Error(QString("%1 has no option '%2'.").arg(choice.name, name),
                        suggestion(name, entry.options.keys()));
        }
    }
    for (const auto& [name, value] : choice.env.asKeyValueRange()) {
        requireVariable(name, value);
    }
}

void requireRecipe(const Recipe& recipe, const Catalog& catalog)
{
    requireRecipeName(recipe.name);
    requireImageReference(recipe.base);
    std::ranges::for_each(recipe.targets, requireTarget);
    std::ranges::for_each(recipe.apt, requireAptPackage);
    std::ranges::for_each(recipe.pip, requirePipRequirement);
    std::ranges::for_each(recipe.run, refuseCredentials);
    requireWorkspace(recipe.launch.workspace);
    for (const auto& [name, value] : recipe.env.asKeyValueRange()) {
        requireVariable(name, value);
    }
    QStringList names;
    for (const ComponentChoice& choice : recipe.components) {
        requireChoice(choice, catalog);
        if (names.contains(choice.name, Qt::CaseInsensitive)) {
            throw Error(QString("Two components are called '%1'.").arg(choice.name), "Give one another name.");
        }
        names << choice.name;
    }
}

bool isArchive(const QString& url)
{
    return hasForm(url, R"(https?://[^?#]*\.(tar(\.(gz|bz2|xz))?|tgz)([?#].*)?)");
}

bool isWholeCommit(const QString& version)
{
    return hasForm(version, "[0-9a-fA-F]{40}|[0-9a-fA-F]{64}");
}

} // namespace rockyard
