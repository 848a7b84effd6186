#pragma once

#include "core/model/ImageFacts.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace rockyard {

using TextMap = QMap<QString, QString>;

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
    QString kind; ///< Set for the user's own component: the catalogue template that builds it.
    QString version;
    QString source;
    TextMap options;
    TextMap env;

    bool operator==(const ComponentChoice&) const = default;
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

    bool operator==(const Recipe&) const = default;
};

} // namespace rockyard
