#include "core/recipes/Plan.h"

#include "core/base/Text.h"
#include "core/model/Rocm.h"
#include "core/recipes/Spack.h"
#include "core/recipes/Validation.h"

namespace rockyard {

bool PlannedComponent::comesFromGit() const
{
    return isFetched() && !isArchive(source) && !isLocalSource(source);
}

bool PlannedComponent::comesFromFolder() const
{
    return isFetched() && isLocalSource(source);
}

bool PlannedComponent::isSent() const
{
    return isFetched() && (isLocalSource(source) || isSshSource(source));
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

const PlannedComponent& Plan::require(const QString& name) const
{
    if (const PlannedComponent* component = find(name)) {
        return *component;
    }
    QStringList names;
    std::ranges::transform(components, std::back_inserter(names), &PlannedComponent::name);
    throw Error(tr("%1 has no component '%2'.").arg(recipe.name, name), suggestion(name, names));
}

std::vector<const PlannedComponent*> Plan::needsOf(const PlannedComponent& component) const
{
    // Needs come before those who need them, so one pass backwards finds the indirect ones too.
    QStringList needed = component.entry.needs.keys();
    std::vector<const PlannedComponent*> found;
    for (auto index = std::ssize(components) - 1; index >= 0; --index) {
        if (const PlannedComponent& other = components[index]; needed.contains(other.name)) {
            needed << other.entry.needs.keys();
            found.insert(found.begin(), &other);
        }
    }
    return found;
}

const PlannedComponent* Plan::pinnerOf(const QString& name) const
{
    const auto found = std::ranges::find_if(components, [&](const PlannedComponent& component) {
        return component.entry.pins.contains(name) && (component.comesFromGit() || component.comesFromFolder());
    });
    return found == components.end() ? nullptr : &*found;
}

bool Plan::recipeGivesVersion(const QString& name) const
{
    const auto isIt = [&](const ComponentChoice& choice) { return choice.name == name && !choice.version.isEmpty(); };
    return isIt(recipe.rocm) || std::ranges::any_of(recipe.components, isIt);
}

QString Plan::rocmVersion() const
{
    if (const PlannedComponent* rocm = find(rocmComponentName)) {
        // Spack's version is its own, and says nothing of ROCm's.
        static const QRegularExpression twoParts(R"(\A\d+\.\d+\K\z)");
        return recipe.rocm.kind == spackKind ? QString() : QString(rocm->version).replace(twoParts, ".0");
    }
    return base ? base->rocmVersion : QString();
}

std::vector<BaseRequirement> Plan::baseRequirements() const
{
    QStringList provided;
    std::vector<BaseRequirement> requirements;
    for (const PlannedComponent& component : components) {
        for (const auto& [feature, reason] : component.entry.requirements.asKeyValueRange()) {
            if (provided.contains(feature)) {
                continue;
            }
            const QString problem = tr("%1 needs %2: %3.").arg(component.name, featureName(feature), reason);
            requirements.push_back(
                {feature,
                 recipe.rocm.kind.isEmpty()
                     ? Error(problem + tr(" The base %1 lacks that.").arg(recipe.baseName()),
                             tr("Choose a Base image that has it, or set 'ROCm from' to wheels (YAML key 'rocm')."))
                     : Error(problem + tr(" ROCm from %1 is set up without that.").arg(recipe.rocm.kind),
                             tr("Add it to that ROCm's options, which are under Settings next to it on the Recipes "
                                "page (YAML key 'rocm')."))});
        }
        provided << component.entry.provides;
    }
    return requirements;
}

bool Plan::usesCompilerOfBase() const
{
    return recipe.rocm.kind.isEmpty() && std::ranges::any_of(components, [](const PlannedComponent& component) {
               return component.entry.provides.contains(compilerFeature);
           });
}

Error Plan::unknownTargetProblem(const QString& target) const
{
    return {tr("The HIP compiler in the base %1 does not know %2.").arg(recipe.baseName(), target),
            tr("Choose a base with a newer ROCm, or set the recipe's GPU targets (YAML key 'targets') to GPUs that it "
               "knows.")};
}

Error Plan::triggerProblem(const QString& trigger) const
{
    return {tr("The base %1 has the trigger 'ONBUILD %2', which wants the files of another project.")
                .arg(recipe.baseName(), trigger),
            tr("Choose a base without it, such as the image that this one was made from.")};
}

Error Plan::missingPackagesProblem(const QString& packages) const
{
    return {tr("The base %1 has no apt, and this recipe would have to install: %2.").arg(recipe.baseName(), packages),
            tr("Choose a base on Debian or Ubuntu, or one that has those programs already.")};
}

QStringList Plan::notes() const
{
    QStringList all = pinNotes;
    for (const PlannedComponent& component : components) {
        if (!component.entry.note.isEmpty()) {
            all << component.name + ": " + component.entry.note;
        }
    }
    return all;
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
    Lock lock{recipe.name, recipe.baseName(), targets};
    for (const PlannedComponent& component : components) {
        const bool known = component.comesFromGit() && isWholeCommit(component.version);
        lock.components.push_back(
            {component.name, component.version, component.source, known ? component.version.toLower() : QString()});
    }
    return lock;
}

} // namespace rockyard
