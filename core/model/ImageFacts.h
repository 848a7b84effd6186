#pragma once

#include <QJsonObject>
#include <QStringList>

namespace rockyard {

inline constexpr const char* recipeLabel = "org.rockyard.recipe";
inline constexpr const char* targetsLabel = "org.rockyard.targets";
inline constexpr const char* launchLabel = "org.rockyard.launch";

/// How containers of an image start: the recipe's `launch` key, carried in a label.
struct LaunchDefaults {
    QString workspace;
    QList<int> ports;
    bool debug = false;
    bool rdma = false;

    bool operator==(const LaunchDefaults&) const = default;
    QJsonObject toJson() const;
    static LaunchDefaults fromJson(const QJsonObject& json);
};

struct ImageFacts {
    QString reference; ///< As the user named it.
    QString id;
    QStringList targets;
    LaunchDefaults launch;
};

/// True for `[REGISTRY/]NAME[:TAG][@DIGEST]`.
bool isImageReference(const QString& text);
/// Throws an Error unless `text` is an image reference.
void requireImageReference(const QString& text);

} // namespace rockyard
