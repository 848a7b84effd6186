#include "core/recipes/Plan.h"

#include "core/base/Error.h"
#include "core/base/Quoting.h"
#include "core/recipes/Validation.h"

#include <QProcess>
#include <QRegularExpression>

namespace rockyard {
namespace {

// One pass, so that a value which looks like a placeholder stays text.
void fillPlaceholders(QString& command, const TextMap& values, const QString& entryName)
{
    static const QRegularExpression placeholder(R"(\{\{(\w[\w.-]*)\}\})");
    QString filled;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(command)) {
        if (!values.contains(match.captured(1))) {
            throw Error(
                QString("The catalogue entry %1 uses %2, which stands for nothing.").arg(entryName, match.captured()),
                "Use one of: " + values.keys().join(", ") + '.');
        }
        filled += command.mid(copied, match.capturedStart() - copied) + values[match.captured(1)];
        copied = match.capturedEnd();
    }
    command = filled + command.mid(copied);
}

CatalogEntry filledEntry(CatalogEntry entry, const ComponentChoice& choice, const QStringList& targets)
{
    TextMap values{{"name", shellQuote(choice.name)}, {"targets", shellJoin(targets)}};
    entry.options.insert(choice.options);
    for (const auto& [name, value] : entry.options.asKeyValueRange()) {
        values["option." + name] = shellQuote(value);
        values["words." + name] = shellJoin(QProcess::splitCommand(value));
    }
    const auto fill = [&](QString& command) { fillPlaceholders(command, values, entry.name); };
    std::ranges::for_each(entry.build, fill);
    std::ranges::for_each(entry.uninstall, fill);
    std::ranges::for_each(entry.install, fill);
    std::ranges::for_each(entry.checks, fill, &Check::command);
    std::ranges::for_each(entry.checks, fill, &Check::name);
    fill(entry.versionCommand);
    fill(entry.warningCommand);
    return entry;
}

/// Adds `choice` after all that it needs. `path` leads from the recipe to it.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the catalogue has entries.
void addComponent(Plan& plan, const Catalog& catalog, const ComponentChoice& choice, const QString& because,
                  QStringList path)
{
    if (plan.find(choice.name)) {
        return;
    }
    if (path.contains(choice.name)) {
        throw Error(QString("These components need each other: %1 → %2.").arg(path.join(" → "), choice.name),
                    "Remove one of the needs from your catalogue entries.");
    }
    path << choice.name;
    requireChoice(choice, catalog);
    const CatalogEntry& entry = catalog.entryFor(choice);
    for (const auto& [need, reason] : entry.needs.asKeyValueRange()) {
        const auto chosen = std::ranges::find(plan.recipe.components, need, &ComponentChoice::name);
        if (chosen == plan.recipe.components.end()) {
            addComponent(plan, catalog, {need}, QString("Added for %1: %2.").arg(choice.name, reason), path);
        } else {
            addComponent(plan, catalog, *chosen, {}, path);
        }
    }
    PlannedComponent component{choice.name,    filledEntry(entry, choice, plan.targets),
                               choice.version, choice.source.isEmpty() ? entry.source : choice.source,
                               choice.env,     because};
    // An archive is whatever version it is, so the catalogue's default would only mislabel it.
    if (component.version.isEmpty() && component.comesFromGit()) {
        component.version = entry.versions.value(0, "HEAD");
    }
    plan.components.push_back(std::move(component));
}

} // namespace

bool PlannedComponent::comesFromGit() const
{
    return entry.isCompiled() && !isArchive(source);
}

QString PlannedComponent::tagSpelling() const
{
    static const QRegularExpression release(R"(^\d+\.\d)");
    return version.contains(release) ? entry.tagPrefix + version : version;
}

const PlannedComponent* Plan::find(const QString& name) const
{
    const auto found = std::ranges::find(components, name, &PlannedComponent::name);
    return found == components.end() ? nullptr : &*found;
}

std::vector<PlannedCheck> Plan::checks() const
{
    std::vector<PlannedCheck> all;
    for (const PlannedComponent& component : components) {
        for (const Check& check : component.entry.checks) {
            all.push_back({component.name, check});
        }
    }
    for (const Check& check : recipe.checks) {
        all.push_back({{}, check});
    }
    return all;
}

Lock Plan::unpinnedLock() const
{
    Lock lock{recipe.name, recipe.base, targets};
    for (const PlannedComponent& component : components) {
        const bool known = component.comesFromGit() && isWholeCommit(component.version);
        lock.components.push_back(
            {component.name, component.version, component.source, known ? component.version.toLower() : QString()});
    }
    return lock;
}

Plan makePlan(const Recipe& recipe, const Catalog& catalog, const QStringList& hostTargets)
{
    requireRecipe(recipe, catalog);
    Plan plan{recipe, recipe.targets.isEmpty() ? hostTargets : recipe.targets};
    plan.targets.removeDuplicates();
    std::ranges::for_each(plan.targets, requireTarget);
    for (const ComponentChoice& choice : recipe.components) {
        addComponent(plan, catalog, choice, {}, {});
    }
    return plan;
}

} // namespace rockyard
