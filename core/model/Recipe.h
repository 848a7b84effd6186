#pragma once

#include "core/base/Text.h"
#include "core/model/ImageFacts.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace rockyard {

/// The name under which a recipe's own ROCm is planned and reported.
inline constexpr const char* rocmComponentName = "rocm";

struct Check {
    QString command;
    bool needsGpu = false;
    QString name; ///< Optional: what passing shows.

    /// Its name, or else its command on one line.
    QString title() const { return name.isEmpty() ? command.simplified().left(120) : name.simplified(); }
    bool operator==(const Check&) const = default;
};

/// A component as a recipe asks for it. What is left empty comes from the catalogue.
struct ComponentChoice {
    QString name;
    QString kind; ///< For the user's own component, and for ROCm: the catalogue entry that builds it.
    QString version;
    QString source;
    TextMap options; ///< A list has an item on each line.
    TextMap env;
    QStringList patches;   ///< Each is a URL, a file beside the recipe, or the patch itself.
    QString secret;        ///< The one of the recipe's secrets that opens its repository.
    bool editable = false; ///< Its checkout goes into the workspace, and is what runs there.

    bool operator==(const ComponentChoice&) const = default;
};

/// A base that is built from the user's own Dockerfile. The paths are of this computer.
struct BaseBuild {
    QString dockerfile; ///< Empty where the base is an image's name.
    QString context;
    QString target;
    TextMap args;

    bool operator==(const BaseBuild&) const = default;
};

struct Recipe {
    QString name;
    QString description;
    QString base;
    QStringList targets; ///< Empty for the host's GPUs.
    std::vector<ComponentChoice> components;
    QStringList apt;
    QStringList pip;
    TextMap env;
    QStringList run;
    std::vector<Check> checks;
    LaunchDefaults launch;
    ComponentChoice rocm{rocmComponentName}; ///< With no kind, ROCm is the base's.
    QStringList secrets;
    TextMap mirrors;      ///< The start of a URL, and what takes its place.
    QStringList replaces; ///< Python distributions of the foundation that may be swapped.
    QString quickWay;     ///< A recipe that gives much the same sooner.
    BaseBuild baseBuild;
    QStringList requirements; ///< pip's files, on this computer.
    TextMap copy;             ///< Files and folders of this computer, each with its place in the image.
    TextMap requirementTexts; ///< Once they are read: those files and the ones that they include, by whole path.

    bool buildsItsBase() const { return !baseBuild.dockerfile.isEmpty(); }
    /// The image's name, or the Dockerfile's path.
    QString baseName() const { return buildsItsBase() ? baseBuild.dockerfile : base; }

    /// A component that only came with another is named from then on.
    ComponentChoice& choiceOf(const QString& component)
    {
        if (component == rocmComponentName) {
            return rocm;
        }
        const auto named = std::ranges::find(components, component, &ComponentChoice::name);
        return named == components.end() ? components.emplace_back(ComponentChoice{component}) : *named;
    }

    bool operator==(const Recipe&) const = default;
};

} // namespace rockyard
