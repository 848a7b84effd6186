#pragma once

#include "core/images/ImagePins.h"
#include "core/model/LaunchRequest.h"
#include "core/model/Lock.h"
#include "core/probe/Probe.h"

#include <QJsonObject>

namespace rockyard {

struct ListedImage {
    QString host;
    QString id;
    QString name;
    qint64 bytes = 0; ///< With the layers that it shares.
    QDateTime createdAt;
    bool isOurs = false; ///< Rockyard built it.
};

/// One for each name, the newest first. A job's own tag is left out where its image has another.
std::vector<ListedImage> listImages(const HostSession& host, const std::stop_token& stop);

/// From what `image inspect` prints. `builtHere` says that one of the user's own jobs made it.
ImageFacts readImageFacts(const QString& reference, const QJsonObject& json, bool builtHere);
/// Tells a missing image from a failure of the engine, for which it throws.
bool foundImage(const HostSession& host, const QString& reference, const CommandResult& inspection);
/// Gives nothing for an image that is not on the host.
std::optional<ImageFacts> inspectImage(const HostSession& host, const QString& reference, const std::stop_token& stop);
ImageFacts requireImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop);

/// By their names or ids. The engine refuses one that a container has.
void removeImages(const HostSession& host, const QStringList& images, const std::stop_token& stop);

struct ImageLayer {
    qint64 bytes = 0;
    QString instruction;
};

struct ImageContents {
    ImageFacts facts;
    std::vector<ImageLayer> layers; ///< The first is at the bottom.
    std::vector<ImagePin> pins;
    std::optional<Lock> lock;
};

/// One for each of its layers. A history does not say which of its empty steps are layers, so two may be swapped.
std::vector<qint64> estimateLayerBytes(const HostSession& host, const ImageFacts& image, const std::stop_token& stop);

/// Runs nothing of the image.
ImageContents readImage(const HostSession& host, const QString& reference, const std::stop_token& stop);

} // namespace rockyard
