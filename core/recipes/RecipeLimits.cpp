#include "core/recipes/RecipeLimits.h"

namespace rockyard {

std::optional<OverlongList> findOverlongList(const Recipe& recipe)
{
    // An image has at most about 125 layers, and each component takes one or two.
    constexpr qsizetype mostComponents = 50;
    // Each of these is a layer, of which the kernel stacks no more. A step's key costs as much as all steps before it.
    constexpr qsizetype mostSteps = 500;
    // These are repeated in every step, or searched for in every command.
    constexpr qsizetype mostRepeated = 200;
    std::optional<OverlongList> found;
    const auto limit = [&found](const char* key, qsizetype count, qsizetype most, const QString& what,
                                const QString& advice) {
        if (!found && count > most) {
            found = {key, Error(tr("The recipe has more than the limit of %1 %2.").arg(most).arg(what), advice)};
        }
    };
    limit("components", std::ssize(recipe.components), mostComponents, tr("components"),
          tr("Build some of them into a base for the others."));
    limit("run", recipe.run.size(), mostSteps, tr("run steps"),
          tr("Each is a layer of the image, so join them into fewer steps of several lines."));
    limit("copy", recipe.copy.size(), mostSteps, tr("copies"),
          tr("Each is a layer of the image, so copy the folders that hold them."));
    const auto limitPatches = [&limit](const char* key, const ComponentChoice& choice) {
        limit(key, choice.patches.size(), mostSteps, tr("patches for %1").arg(choice.name),
              tr("Join them into fewer files, or build from a branch that has them."));
    };
    limitPatches("rocm", recipe.rocm);
    for (const ComponentChoice& choice : recipe.components) {
        limitPatches("components", choice);
    }
    limit("targets", recipe.targets.size(), mostRepeated, tr("GPU targets"), tr("Name only those of your GPUs."));
    limit("secrets", recipe.secrets.size(), mostRepeated, tr("secrets"), tr("Name only those that its steps read."));
    limit("mirrors", recipe.mirrors.size(), mostRepeated, tr("mirrors"),
          tr("Use one mirror for a prefix that several URLs share."));
    return found;
}

} // namespace rockyard
