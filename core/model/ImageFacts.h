#pragma once

#include "core/model/Mount.h"

#include <QDateTime>
#include <QMap>
#include <QStringList>

#include <vector>

namespace rockyard {

inline constexpr const char* recipeLabel = "org.rockyard.recipe";
inline constexpr const char* targetsLabel = "org.rockyard.targets";
inline constexpr const char* launchLabel = "org.rockyard.launch";
inline constexpr const char* cacheLabel = "org.rockyard.cache";
inline constexpr const char* editableLabel = "org.rockyard.editable";

inline constexpr int usualSharedGigabytes = 64;
/// As a launch's `workdir`, it stands for the image's own WORKDIR.
inline constexpr const char* workdirOfImage = "image";

/// How containers of an image start: the recipe's `launch` key, carried in a label.
struct LaunchDefaults {
    QString workspace;
    QList<int> ports;
    bool debug = false;
    bool rdma = false;
    QString sync;       ///< A folder of this computer. In a label, only its id.
    QString syncTarget; ///< Where its copy is in the container. Empty for the path that it has on the host.
    std::vector<Mount> mounts;
    QMap<QString, QString> env;
    QMap<QString, QString> secrets; ///< For each variable, the name of its value in the keychain.
    QMap<QString, QString> limits;  ///< As readLimits takes them.
    bool hostNetwork = false;
    bool hostIpc = false;
    int sharedGigabytes = 0; ///< Zero for the usual size.
    QString workdir;         ///< In the container.
    QString setup;           ///< Shell text, which runs once in a new container.
    QString command;         ///< Shell text, which runs before the shell.
    bool entrypoint = false; ///< The image's own runs, and gets the command or else the image's.

    bool operator==(const LaunchDefaults&) const = default;
    QString toText() const;
    static LaunchDefaults fromText(const QString& json);
};

struct ImageFacts {
    QString reference; ///< As the user named it.
    QString id;
    QStringList targets;
    LaunchDefaults launch;
    QString recipe;      ///< Empty unless Rockyard built it.
    QString rocmVersion; ///< As far as its variables or its name tell.
    QMap<QString, QString> env;
    QStringList editable;    ///< The components whose checkouts it carries.
    qint64 bytes = 0;        ///< Unpacked.
    qint64 archiveBytes = 0; ///< As the engine saves it.
    QDateTime createdAt;
    QString processor;
    QString fingerprint; ///< Of its layers and settings. Unlike the id, it is the same in every engine.
    bool hasName = false;
    bool builtHere = false;    ///< By this user, on this host or on one that it was copied from.
    bool carriesCache = false; ///< BuildKit can reuse its layers.
    /// It runs, but its engine lacks a packed layer, and so can't describe or save it. It has no fingerprint.
    bool isHollow = false;
    bool settingsAreKnown = true; ///< Its variables and labels.
    QStringList digestNames;      ///< REPOSITORY@DIGEST, those with a registry first.
    QString workdir;
    QStringList entrypoint;
    QStringList command;
    QStringList layers; ///< The digests of their content, from the bottom up.
};

/// Without the registry and the tag that go without saying.
QString shortImageName(const QString& reference);
/// The same for every tag, and fit for a name: rocm_pytorch for rocm/pytorch:latest.
QString imageStem(const QString& reference);

/// True for `[REGISTRY/]NAME[:TAG][@DIGEST]`.
bool isImageReference(const QString& text);
/// True for the whole path of an image that enroot has packed.
bool isSquashFile(const QString& text);
/// Throws an Error unless `text` is an image reference.
void requireImageReference(const QString& text);

} // namespace rockyard
