#include "core/recipes/Validation.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/inventory/NamedSecrets.h"
#include "core/model/Rocm.h"
#include "core/recipes/LaunchKey.h"
#include "core/recipes/Patches.h"
#include "core/recipes/RecipeLimits.h"

#include <QHash>

namespace rockyard {
namespace {

constexpr const char* plainNameForm = "[A-Za-z0-9][A-Za-z0-9._-]{0,62}";

bool hasForm(const QString& text, const QString& pattern)
{
    // The picker validates on every key press, and compiling a pattern costs more than matching it.
    thread_local QHash<QString, QRegularExpression> compiled;
    if (!compiled.contains(pattern)) {
        compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
    }
    return compiled[pattern].match(text).hasMatch();
}

void requireForm(const QString& text, const QString& pattern, const QString& what, const QString& advice)
{
    if (!hasForm(text, pattern)) {
        throw Error(tr("'%1' is not %2.").arg(text.left(200), what), advice);
    }
}

void requireOptionValue(const QString& owner, const EntryOption& option, const QString& value)
{
    refuseCredentials(value);
    QStringList allowed = option.type == EntryOption::Type::Flag ? QStringList{"true", "false"} : option.choices;
    std::ranges::transform(option.switches, std::back_inserter(allowed), &Switch::name);
    const bool isList = option.type == EntryOption::Type::List;
    for (const QString& item : isList ? value.split('\n', Qt::SkipEmptyParts) : QStringList{value}) {
        if (!allowed.isEmpty() && !allowed.contains(item)) {
            throw Error(tr("The option '%1' of %2 can't be '%3'.").arg(option.name, owner, item.left(200)),
                        suggestion(item, allowed));
        }
    }
}

} // namespace

// The message leaves the text out, since it holds the secret.
void refuseCredentials(const QString& text)
{
    static const QRegularExpression credentials(R"((?:https?|git)://[^/\s]*@|\w://[^/\s:]*:[^/\s]*@)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (text.contains(credentials)) {
        throw Error(tr("A URL holds credentials, which would end up in the image's history and the logs."),
                    tr("Remove them. Add a secret to the recipe under Secrets (YAML key 'secrets'), and keep its value "
                       "in the keychain."));
    }
}

void requireRecipeName(const QString& name)
{
    requireForm(name, plainNameForm, tr("a recipe name"),
                tr("Use up to 63 letters, digits, dots, dashes and underscores."));
}

void requireComponentName(const QString& name)
{
    requireForm(name, plainNameForm, tr("a component name"),
                tr("Use up to 63 letters, digits, dots, dashes and underscores."));
}

void requireTarget(const QString& target)
{
    requireForm(target, "gfx[0-9]{1,2}[0-9a-f]{2}|sm_[0-9]{2,3}[af]?", tr("a GPU target"),
                tr("Write it like gfx942, gfx90a or gfx1100, or like sm_90 for NVIDIA's."));
}

void requireVersion(const QString& version)
{
    requireForm(version, R"((?!-)[^\x00-\x20\x7f~^:?*\[\\]{0,255})", tr("a branch, tag, commit or release"),
                tr("Check it for spaces and stray characters."));
}

void requireSource(const QString& url)
{
    refuseCredentials(url);
    requireForm(url, R"(((?:https?|git)://[^\x00-\x20\x7f]+)?)", tr("a source that a build can fetch"),
                tr("Give an https://, http:// or git:// URL of a git repository or a tar archive."));
}

void requireComponentSource(const QString& source)
{
    refuseCredentials(source);
    if (isLocalSource(source)) {
        requireLocalPath(source);
    } else if (!isSshSource(source)) {
        requireForm(source, R"(((?:https?|git)://[^\x00-\x20\x7f]+)?)", tr("a source that a build can fetch"),
                    tr("Give an https://, http:// or git:// URL of a git repository or a tar archive, a repository "
                       "like git@example.org:team/ops.git, or a folder like ./ops."));
    }
}

void requireLocalPath(const QString& path)
{
    requireForm(path, R"([^\x00-\x1f\x7f]+)", tr("a path on this computer"),
                tr("Write it on one line. A relative path starts at the folder of the recipe's file."));
}

void requireCopy(const QString& path, const QString& place)
{
    requireLocalPath(path);
    requireForm(place, R"(/[^\x00-\x1f\x7f$"'\\]*)", tr("a path in the image"),
                tr("Start it with a slash, and leave out quotes, backslashes and dollar signs."));
}

void requireStageName(const QString& name)
{
    requireForm(name, R"(([A-Za-z][\w.-]*)?)", tr("the name of a stage"),
                tr("Give what follows AS in one of the Dockerfile's FROM lines."));
}

void requireAptPackage(const QString& package)
{
    requireForm(package, "[a-z0-9][a-z0-9+.:-]+([=/][A-Za-z0-9+.:~-]+)?", tr("an apt package"),
                tr("List each package on its own, as NAME or NAME=VERSION."));
}

void requirePipRequirement(const QString& requirement)
{
    refuseCredentials(requirement);
    requireForm(requirement, R"([^\s-][^\x00-\x1f]*)", tr("a pip requirement"),
                tr("List each package on its own. For another index, set PIP_INDEX_URL in the recipe's Variables (YAML "
                   "key 'env')."));
    static const QRegularExpression commit("@[0-9a-fA-F]{40}");
    if (requirement.contains("git+") && !requirement.contains(commit)) {
        throw Error(
            tr("'%1' names no commit, so a build would keep an old one from its cache.").arg(requirement.left(200)),
            tr("Add it as a component of your own, of the kind python-git, which follows a branch or tag. Or end its "
               "URL in @COMMIT."));
    }
}

void requireVariable(const QString& name, const QString& value)
{
    requireForm(name, "[A-Za-z_][A-Za-z0-9_]*", tr("a variable name"), tr("Use letters, digits and underscores."));
    refuseCredentials(value);
    if (!hasForm(value, R"([^\x00-\x08\x0a-\x1f]*)")) {
        throw Error(tr("The value of %1 holds a line break or a control character.").arg(name),
                    tr("A Dockerfile can't carry those. Keep the value on one line."));
    }
}

void requireWorkspace(const QString& path)
{
    requireForm(path, R"((~|~?/[^\x00-\x1f]+)?)", tr("a folder on the host"), tr("Start it with / or ~/."));
}

void requireWorkdir(const QString& path)
{
    requireForm(path, R"((image|~|~?/[^\x00-\x1f]*)?)", tr("a folder in the container"),
                tr("Start it with / or ~/, or write 'image' for the image's own."));
}

void requirePort(const QString& port)
{
    if (port.toInt() < 1 || port.toInt() > 65535) {
        throw Error(tr("'%1' is not a port.").arg(port.left(200)), tr("Give a number from 1 to 65535."));
    }
}

void requireDistribution(const QString& name)
{
    requireForm(name, "[a-z0-9][a-z0-9-]*", tr("a Python distribution"),
                tr("Write it in lower case, as in triton or torch."));
}

// Mirrors are put into commands that are already quoted, so they hold nothing that a shell would read.
void requireMirror(const QString& start, const QString& mirror)
{
    const QString safe = "[A-Za-z0-9._/:%+=,@-]";
    refuseCredentials(start + ' ' + mirror);
    requireForm(start, QString("(https?|git|ssh)://%1*|[A-Za-z0-9._-]+@[A-Za-z0-9.-]+:%1*").arg(safe),
                tr("the start of a URL"), tr("Write it like https://github.com/."));
    requireForm(mirror, "(https?|git)://" + safe + '+', tr("the address of a mirror"),
                tr("Write it like https://mirror.example/github/, with other characters percent-encoded."));
    if ((start.endsWith('/') || (start.contains('@') && start.endsWith(':'))) != mirror.endsWith('/')) {
        throw Error(tr("Only one of %1 and its mirror ends in a slash.").arg(start), tr("End both with a slash."));
    }
}

void requireFeature(const QString& feature)
{
    if (!featureNames().contains(feature)) {
        throw Error(tr("'%1' is not a feature of an image.").arg(feature), suggestion(feature, featureNames().keys()));
    }
}

QString featureName(const QString& feature)
{
    return featureNames()[feature];
}

void requireChoice(const ComponentChoice& choice, const Catalog& catalog)
{
    requireComponentName(choice.name);
    requireVersion(choice.version);
    requireComponentSource(choice.source);
    if (isLocalSource(choice.source) && !choice.version.isEmpty()) {
        throw Error(tr("%1 is built from a folder as it is now, so it takes no version.").arg(choice.name),
                    tr("Remove the version, and check out the one that you want in that folder."));
    }
    std::ranges::for_each(choice.patches, requirePatch);
    const CatalogEntry& entry = catalog.entryFor(choice);
    // A kind that takes its commands from the recipe can do without a source.
    if (entry.role == CatalogEntry::Role::Kind && (choice.source + entry.source).isEmpty() &&
        !entry.findOption("build")) {
        throw Error(tr("%1 has no source.").arg(choice.name),
                    tr("Give the URL of its git repository as its Source (YAML key 'source')."));
    }
    if (!(choice.version + choice.source).isEmpty() && !entry.takesVersion()) {
        throw Error(
            tr("%1 comes from the base or its distribution, so it takes no version or source.").arg(choice.name),
            tr("Leave that empty, or choose a base that has the version you need."));
    }
    for (const auto& [name, value] : choice.options.asKeyValueRange()) {
        const EntryOption* option = entry.findOption(name);
        if (!option) {
            QStringList names;
            std::ranges::transform(entry.options, std::back_inserter(names), &EntryOption::name);
            throw Error(tr("%1 has no option '%2'.").arg(choice.name, name), suggestion(name, names));
        }
        requireOptionValue(choice.name, *option, value);
    }
    for (const auto& [name, value] : choice.env.asKeyValueRange()) {
        requireVariable(name, value);
    }
}

void requireRecipe(const Recipe& recipe, const Catalog& catalog)
{
    if (const std::optional<OverlongList> list = findOverlongList(recipe)) {
        throw list->refusal;
    }
    requireRecipeName(recipe.name);
    if (recipe.baseBuild.dockerfile.isEmpty()) {
        requireImageReference(recipe.base);
    }
    requireStageName(recipe.baseBuild.target);
    for (const auto& [name, value] : recipe.baseBuild.args.asKeyValueRange()) {
        requireVariable(name, value);
    }
    std::ranges::for_each(recipe.requirements, requireLocalPath);
    for (const auto& [path, place] : recipe.copy.asKeyValueRange()) {
        requireCopy(path, place);
    }
    std::ranges::for_each(recipe.targets, requireTarget);
    std::ranges::for_each(recipe.apt, requireAptPackage);
    std::ranges::for_each(recipe.pip, requirePipRequirement);
    std::ranges::for_each(recipe.run, refuseCredentials);
    std::ranges::for_each(recipe.checks, refuseCredentials, &Check::command);
    requireLaunch(recipe.launch);
    for (const auto& [name, value] : recipe.env.asKeyValueRange()) {
        requireVariable(name, value);
    }
    std::ranges::for_each(recipe.secrets, requireSecretName);
    std::ranges::for_each(recipe.replaces, requireDistribution);
    for (const auto& [start, mirror] : recipe.mirrors.asKeyValueRange()) {
        requireMirror(start, mirror);
    }
    QStringList names;
    const auto requirePart = [&](const ComponentChoice& choice) {
        requireChoice(choice, catalog);
        if (names.contains(choice.name, Qt::CaseInsensitive)) {
            throw Error(tr("Two components are called '%1'.").arg(choice.name), tr("Give one another name."));
        }
        requireListedSecret(choice, recipe);
        names << choice.name;
    };
    if (!recipe.rocm.kind.isEmpty()) {
        requirePart(recipe.rocm);
    }
    for (const ComponentChoice& choice : recipe.components) {
        requireOwnName(choice.name);
        requirePart(choice);
    }
}

void requireListedSecret(const ComponentChoice& choice, const Recipe& recipe)
{
    if (!choice.secret.isEmpty() && !recipe.secrets.contains(choice.secret)) {
        throw Error(tr("The secret of %1 is not among the recipe's.").arg(choice.name),
                    tr("Add its name to the recipe's Secrets (YAML key 'secrets')."));
    }
}

void requireOwnName(const QString& componentName)
{
    if (componentName.compare(rocmComponentName, Qt::CaseInsensitive) == 0) {
        throw Error(tr("ROCm is not one of the components."),
                    tr("Choose it under 'ROCm from', or with 'rocm: {from: wheels}' in the recipe's file."));
    }
}

bool isLocalSource(const QString& source)
{
    return hasForm(source, R"((\.\.?|~)(/.*)?|/.*)");
}

// Neither the user nor the server may look like an option of ssh.
bool isSshSource(const QString& source)
{
    return hasForm(source, R"(ssh://(\w[\w.+-]*@)?[\w\[][\w.:\[\]-]*(/[^\x00-\x20\x7f]*)?|)"
                           R"((\w[\w.+-]*@\w[\w.-]*:|(?!file:)\w[\w.-]+:(?=[\w~]))(?!//|[-:])[^\x00-\x20\x7f]*)");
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
