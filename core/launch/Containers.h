#pragma once

#include "core/probe/Probe.h"

#include <QDateTime>
#include <QJsonObject>

namespace rockyard {

struct Container {
    QString host;
    QString id;
    QString name;
    QString image;
    QString imageId;
    bool running = false;
    bool isOurs = false; ///< This user launched it through Rockyard.
    QDateTime createdAt;
    QString settingsHash; ///< The same for two launches of one image with the same options.
    QString narrowedFrom; ///< That of the options that were asked for, if it got fewer GPUs.
    std::vector<Gpu> gpus;
    /// For each port inside, where the host reaches it. Zero for one that only the engine reaches.
    std::map<int, int> ports;
    bool onHostNetwork = false;
    QString workFolder;
    QString homeVolume;
    QString syncId;            ///< Of the folder whose copy it has, if it is ours.
    bool hasOnlyPorts = false; ///< It is a job's, and no more is known of it.

    /// From what `container inspect` prints.
    static Container fromJson(const QJsonObject& json, const HostFacts& host);
};

inline constexpr const char* containerImageLabel = "org.rockyard.image";
inline constexpr const char* containerSettingsLabel = "org.rockyard.settings";
inline constexpr const char* containerNarrowedLabel = "org.rockyard.narrowed";
inline constexpr const char* containerGpusLabel = "org.rockyard.gpus";
inline constexpr const char* containerSyncLabel = "org.rockyard.sync";
inline constexpr const char* containerPortsLabel = "org.rockyard.ports";
/// With its value.
QString portsLabel(const QList<int>& ports);
/// For tunnels. Behind a scheduler, the name is that of the job.
Container containerOfJob(const QString& host, const QString& name, const QList<int>& ports);

enum class Whose { Ours, Anyones };

std::vector<Container> listContainers(const HostSession& host, Whose whose, const std::stop_token& stop);
/// Throws an Error that suggests the nearest name.
Container findContainer(const HostSession& host, const QString& name, Whose whose, const std::stop_token& stop);
/// By name, the bytes that each has written over its image. The engine walks their files, so it can be slow.
std::map<QString, qint64> measureContainers(const HostSession& host, const std::stop_token& stop);

void startContainer(const HostSession& host, const Container& container, const std::stop_token& stop);
/// The names of the user's programs in it, without the shells that only wait.
QStringList programsAtWork(const HostSession& host, const Container& container, const std::stop_token& stop);
inline constexpr int secondsToSave = 60;
/// Interrupts the user's programs first, and gives them time to end.
void stopContainer(const HostSession& host, const Container& container, const std::stop_token& stop);
/// Its home stays, unless `withHome`. That is refused, before anything is lost, while another container has it.
void removeContainer(const HostSession& host, const Container& container, bool withHome, const std::stop_token& stop);

inline constexpr int containerLogLines = 10'000;
/// What its main process has printed.
Channel openContainerLog(const HostSession& host, const Container& container, bool follow);

} // namespace rockyard
