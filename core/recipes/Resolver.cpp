#include "core/recipes/Resolver.h"

#include "core/base/Quoting.h"
#include "core/model/Rocm.h"
#include "core/recipes/Placeholders.h"
#include "core/recipes/Validation.h"

#include <QSet>
#include <QUrl>

namespace rockyard {
namespace {

TextMap optionValues(const CatalogEntry& entry, const ComponentChoice& choice)
{
    TextMap values;
    for (const EntryOption& option : entry.options) {
        const QString value = choice.options.value(option.name, option.defaultValue);
        values[option.name] = option.switches.empty() ? value : option.withNeededSwitches(value.split('\n')).join('\n');
    }
    return values;
}

void addImpliedChecks(PlannedComponent& component)
{
    CatalogEntry& entry = component.entry;
    if (entry.buildOnly) {
        entry.checks.clear();
        entry.versionCommand = entry.warningCommand = QString();
        return;
    }
    if (entry.distribution.isEmpty() && entry.wheels == CatalogEntry::Wheels::None) {
        return;
    }
    const QString version = shellJoin(
        QStringList{"rockyard-tool", "version"} +
        (entry.distribution.isEmpty() ? QStringList{"--wheel-of", component.name} : QStringList{entry.distribution}));
    entry.checks.insert(entry.checks.begin(), {version, false, component.name + " is installed"});
    if (entry.versionCommand.isEmpty()) {
        entry.versionCommand = version;
    }
}

/// Plain HTTP shows a login to everyone on the way, unless it stays on the host.
bool keepsSecrets(const QString& source)
{
    const QUrl url(source);
    static const QRegularExpression loopback(R"(\A(localhost|127(\.\d+){3}|::1)\z)");
    return url.scheme() == "https" || (url.scheme() == "http" && url.host().contains(loopback));
}

/// Those of the sources that the recipe itself names.
QSet<QString> gitServersOf(const Recipe& recipe)
{
    std::vector<ComponentChoice> choices = recipe.components;
    choices.push_back(recipe.rocm);
    QSet<QString> servers;
    for (const ComponentChoice& choice : choices) {
        if (choice.source.startsWith("http") && !isArchive(choice.source)) {
            servers << QUrl(choice.source).authority();
        }
    }
    return servers;
}

class Resolver {
public:
    /// `company` has the version of each component that the recipe is thought to end up with.
    Resolver(Plan plan, const Catalog& catalog, const Surroundings& surroundings, TextMap company)
        : m_plan(std::move(plan)), m_catalog(catalog), m_surroundings(surroundings), m_company(std::move(company))
    {
    }

    Plan resolve()
    {
        if (!m_plan.recipe.rocm.kind.isEmpty()) {
            add(m_plan.recipe.rocm, {});
        }
        for (const ComponentChoice& choice : m_plan.recipe.components) {
            add(choice, {});
        }
        std::ranges::stable_partition(m_plan.components,
                                      [](const PlannedComponent& component) { return component.entry.shared; });
        return m_plan;
    }

private:
    /// Adds `choice` after all that it needs. `path` leads from the recipe to it.
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than the catalogue has entries.
    void add(const ComponentChoice& choice, QStringList path)
    {
        if (m_plan.find(choice.name)) {
            return;
        }
        if (path.contains(choice.name)) {
            throw Error(tr("These components need each other: %1 → %2.").arg(path.join(" → "), choice.name),
                        tr("Remove one of the needs from your catalogue entries."));
        }
        path << choice.name;
        PlannedComponent component = specialised(choice);
        for (const QString& need : component.entry.needs.keys()) {
            add(choiceOf(need), path);
            if (component.entry.shared && !m_plan.find(need)->entry.shared) {
                throw Error(tr("%1 is shared by all stages, but needs %2, which is not.").arg(choice.name, need),
                            tr("Make both shared in your catalogue entries, or neither."));
            }
        }
        for (const QString& earlier : component.entry.after) {
            if (m_company.contains(earlier)) {
                add(choiceOf(earlier), path);
            }
        }
        fillPlaceholders(component, m_plan);
        addImpliedChecks(component);
        m_plan.components.push_back(std::move(component));
    }

    ComponentChoice choiceOf(const QString& name) const
    {
        const auto found = std::ranges::find(m_plan.recipe.components, name, &ComponentChoice::name);
        return found == m_plan.recipe.components.end() ? ComponentChoice{name} : *found;
    }

    PlannedComponent specialised(ComponentChoice choice) const
    {
        const Recipe& recipe = m_plan.recipe;
        CatalogEntry entry = m_catalog.entryFor(choice);
        if (!entry.follows.isEmpty()) {
            ComponentChoice leader = choiceOf(entry.follows);
            leader.version = leader.version.isEmpty() ? m_surroundings.versions.value(leader.name) : leader.version;
            choice = {choice.name, choice.kind,    leader.version, leader.source,  choice.options,
                      choice.env,  leader.patches, leader.secret,  choice.editable};
        }
        for (const EntryVariant& variant : std::exchange(entry.variants, {})) {
            if (holds(variant.when, entry, choice) &&
                (variant.unless.isEmpty() || !holds(variant.unless, entry, choice))) {
                std::ranges::for_each(variant.edits, [&](const EntryEdit& edit) { edit(entry); });
            }
        }
        for (TextMap* reasons : {&entry.needs, &entry.requirements}) {
            reasons->removeIf([](const TextMap::iterator& reason) { return reason->isEmpty(); });
        }
        PlannedComponent component{.name = choice.name,
                                   .entry = entry,
                                   .version = versionOf(entry, choice),
                                   .source = choice.source.isEmpty() ? entry.source : choice.source,
                                   .options = optionValues(entry, choice),
                                   .buildEnv = choice.env,
                                   .patches = choice.patches,
                                   .secret = choice.secret,
                                   .editable = choice.editable};
        // The user's archive is whatever version it is, so the catalogue's default would only mislabel it.
        if (isLocalSource(choice.source) || (isArchive(choice.source) && !choice.source.contains("{{version}}"))) {
            component.version = choice.version;
        } else if (component.version.isEmpty() && component.comesFromGit()) {
            component.version = "HEAD";
        }
        if (choice.secret.isEmpty() && recipe.secrets.size() == 1 && component.comesFromGit() &&
            keepsSecrets(choice.source) && gitServersOf(recipe).size() == 1) {
            component.secret = recipe.secrets.front();
        }
        return component;
    }

    QString versionOf(const CatalogEntry& entry, const ComponentChoice& choice) const
    {
        const QString version = choice.version.isEmpty()
                                    ? m_surroundings.versions.value(choice.name, entry.versions.value(0))
                                    : choice.version;
        return version == latestVersion ? m_surroundings.releases.value(choice.name, version) : version;
    }

    bool holds(const Conditions& conditions, const CatalogEntry& entry, const ComponentChoice& choice) const
    {
        const QString& from = m_plan.recipe.rocm.kind;
        TextMap facts{
            {"version", versionOf(entry, choice)},  {"source", choice.source},
            {"targets", m_plan.targets.join(' ')},  {"rocm.from", from.isEmpty() ? "base" : from},
            {"rocm.version", m_plan.rocmVersion()}, {"python", m_plan.base ? m_plan.base->python : QString()}};
        const TextMap options = optionValues(entry, choice);
        for (const auto& [name, value] : options.asKeyValueRange()) {
            facts["option." + name] = value;
        }
        for (const auto& [name, version] : m_company.asKeyValueRange()) {
            facts["with." + name] = version;
        }
        return std::ranges::all_of(conditions.keys(), [&](const QString& fact) {
            return facts.contains(fact) && conditions[fact].match(facts[fact]).hasMatch();
        });
    }

    Plan m_plan;
    const Catalog& m_catalog;
    const Surroundings& m_surroundings;
    const TextMap m_company;
};

void explainAdditions(Plan& plan)
{
    const auto isChosen = [&plan](const PlannedComponent& component) {
        return std::ranges::count(plan.recipe.components, component.name, &ComponentChoice::name) > 0;
    };
    // What the user has ticked is the better reason.
    for (const bool chosen : {true, false}) {
        for (const PlannedComponent& component : plan.components) {
            for (PlannedComponent& other : plan.components) {
                if (isChosen(component) == chosen && other.addedBecause.isEmpty() &&
                    component.entry.needs.contains(other.name) && !isChosen(other)) {
                    other.addedBecause = tr("Added for %1: %2.").arg(component.name, component.entry.needs[other.name]);
                }
            }
        }
    }
}

std::optional<Error> targetConflict(const PlannedComponent& component, const Plan& plan)
{
    const CatalogEntry& entry = component.entry;
    const QStringList& supported = entry.targets;
    const bool isForRocm =
        entry.role == CatalogEntry::Role::Rocm || entry.provides.contains(compilerFeature) ||
        (!entry.isUsersOwn && (!supported.isEmpty() || entry.requirements.contains(compilerFeature)));
    if (const auto nvidia = std::ranges::find_if(plan.targets, isNvidiaTarget);
        isForRocm && nvidia != plan.targets.end()) {
        return Error(tr("%1 is built for AMD's GPUs, and %2 is NVIDIA's.").arg(component.name, *nvidia),
                     tr("NVIDIA targets work only for your own components, on a base with CUDA. Remove either the "
                        "component or the target."));
    }
    QStringList unsupported = plan.targets;
    unsupported.removeIf([&](const QString& target) { return supported.contains(target); });
    if (supported.isEmpty() || supported.contains("any") || unsupported.isEmpty()) {
        return std::nullopt;
    }
    return Error(
        tr("%1 does not support %2.").arg(component.name, unsupported.join(", ")),
        tr("It supports %1. Set the recipe's GPU targets (YAML key 'targets') to some of those, or leave it out.")
            .arg(supported.join(", ")));
}

std::optional<Error> sourceConflict(const PlannedComponent& component)
{
    if (!component.isFetched() && (isLocalSource(component.source) || isSshSource(component.source))) {
        return Error(
            tr("%1 is not built from a source, so it can't come from %2.").arg(component.name, component.source),
            tr("Choose to build it from source in its options, or give the URL of an index."));
    }
    if (component.editable && component.isSent()) {
        return Error(
            tr("%1 comes from this computer without its repository, so it can't be editable.").arg(component.name),
            tr("Untick Editable in its settings (YAML key 'editable'). To edit the code, launch with your folder "
               "synced."));
    }
    if (!component.patches.isEmpty() && !component.isFetched()) {
        return Error(tr("%1 is not built from a source that could be patched.").arg(component.name),
                     tr("Remove its patches, or build it from source."));
    }
    if (component.editable && (!component.isFetched() || component.entry.shared || component.entry.buildOnly)) {
        return Error(
            tr("%1 has no checkout that could be edited.").arg(component.name),
            tr("Only a component that is built from its source, on top of ROCm and PyTorch, can be editable."));
    }
    if (!component.secret.isEmpty() && !(component.comesFromGit() && component.source.startsWith("http"))) {
        return Error(tr("The secret of %1 would go unused.").arg(component.name),
                     tr("A component's secret is used only for a git repository over https. Give one as its Source, or "
                        "set its Secret to None (YAML keys 'source' and 'secret')."));
    }
    if (!component.secret.isEmpty() && !keepsSecrets(component.source)) {
        return Error(tr("The secret of %1 would cross the network unencrypted.").arg(component.name),
                     tr("Give its source as an https:// address."));
    }
    return std::nullopt;
}

} // namespace

Plan resolveRecipe(const Recipe& recipe, const Catalog& catalog, const Surroundings& surroundings)
{
    requireRecipe(recipe, catalog);
    Plan empty{recipe, recipe.targets.isEmpty() ? surroundings.hostTargets : recipe.targets,
               surroundings.base ? surroundings.base : catalog.knownBase(recipe.base)};
    empty.targets.removeDuplicates();
    std::ranges::for_each(empty.targets, requireTarget);
    // What a component needs may depend on its company, and its company on what others need.
    TextMap company;
    for (const ComponentChoice& choice : recipe.components) {
        company[choice.name] = choice.version;
    }
    for (int round = 0; round < 10; ++round) {
        Plan plan = Resolver(empty, catalog, surroundings, company).resolve();
        TextMap found;
        for (const PlannedComponent& component : plan.components) {
            found[component.name] = component.version;
        }
        if (std::exchange(company, found) == found) {
            explainAdditions(plan);
            return plan;
        }
    }
    throw Error(tr("The variants of these components keep undoing each other: %1.").arg(company.keys().join(", ")),
                tr("Check the conditions on 'with' in your catalogue entries."));
}

std::vector<Error> findConflicts(const Plan& plan)
{
    std::vector<Error> conflicts;
    if (plan.targets.isEmpty() && std::ranges::any_of(plan.components, [](const PlannedComponent& component) {
            return !component.entry.targets.isEmpty();
        })) {
        conflicts.emplace_back(
            tr("%1 is built for particular GPUs, and none are named.").arg(plan.recipe.name),
            tr("Choose a host that has them, or set GPU targets (YAML key 'targets') to a target such as gfx942."));
    }
    for (const PlannedComponent& component : plan.components) {
        if (const Refusal& refusal = component.entry.refusal; !refusal.problem.isEmpty()) {
            conflicts.emplace_back(refusal.problem, refusal.advice);
        }
        for (const std::optional<Error>& conflict : {targetConflict(component, plan), sourceConflict(component)}) {
            if (conflict) {
                conflicts.push_back(*conflict);
            }
        }
    }
    const bool bringsRocm = !plan.recipe.rocm.kind.isEmpty();
    const BaseFacts base = plan.base.value_or(BaseFacts());
    if (bringsRocm && base.features.contains(compilerFeature) && base.rocmLayout != "distribution") {
        conflicts.emplace_back(
            tr("The base %1 has a ROCm of its own, and two would clash.").arg(plan.recipe.baseName()),
            tr("Set 'ROCm from' to the base image (YAML key 'rocm'), or choose a plain base such as ubuntu:24.04."));
    }
    if (!base.trigger.isEmpty()) {
        conflicts.push_back(plan.triggerProblem(base.trigger));
    }
    if (base.lacksApt && !plan.recipe.apt.isEmpty()) {
        conflicts.push_back(plan.missingPackagesProblem(plan.recipe.apt.join(' ')));
    }
    for (const QString& target : plan.usesCompilerOfBase() ? plan.targets : QStringList()) {
        if (base.unknownTargets.contains(target)) {
            conflicts.push_back(plan.unknownTargetProblem(target));
        }
    }
    // An unknown base may have anything, unless the recipe's own ROCm rules that out.
    for (const BaseRequirement& requirement : plan.baseRequirements()) {
        if ((plan.base || bringsRocm) && !base.features.contains(requirement.feature)) {
            conflicts.push_back(requirement.ifMissing);
        }
    }
    return conflicts;
}

void refuseConflicts(const Plan& plan)
{
    if (const std::vector<Error> conflicts = findConflicts(plan); !conflicts.empty()) {
        throw Error(conflicts.front());
    }
}

Plan makePlan(const Recipe& recipe, const Catalog& catalog, const Surroundings& surroundings)
{
    Plan plan = resolveRecipe(recipe, catalog, surroundings);
    refuseConflicts(plan);
    return plan;
}

std::optional<BaseFacts> suggestBase(const Recipe& recipe, const Catalog& catalog)
{
    const Plan plan = resolveRecipe(recipe, catalog, {});
    const bool bringsRocm = !recipe.rocm.kind.isEmpty();
    QStringList wanted;
    std::ranges::transform(plan.baseRequirements(), std::back_inserter(wanted), &BaseRequirement::feature);
    for (const PlannedComponent& component : plan.components) {
        wanted << (bringsRocm ? QStringList() : component.entry.prefers);
    }
    const auto serves = std::ranges::find_if(catalog.bases(), [&](const BaseFacts& base) {
        return !(bringsRocm && base.features.contains(compilerFeature)) &&
               std::ranges::all_of(wanted, [&](const QString& feature) { return base.features.contains(feature); });
    });
    return serves == catalog.bases().end() ? std::nullopt : std::optional(*serves);
}

} // namespace rockyard
