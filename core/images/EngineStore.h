#pragma once

#include "core/base/Text.h"
#include "core/images/HeldSpace.h"

#include <QDateTime>
#include <QSet>

#include <optional>

namespace rockyard {

/// An engine's images and build cache as parts of a HeldSpace, from what images/disk-use.sh prints.
class EngineStore {
public:
    EngineStore() = default;
    EngineStore(const Sections& output, bool inContainerd, HeldSpace& space);

    /// A new root, for one of an image's names. `bytes` count where the engine tells of no layers.
    int addName(const QString& id, qint64 bytes, HeldSpace& space);
    /// Of all its layers, or zero if they are not known.
    qint64 bytesOfImage(const QString& id) const;
    /// One of this user's builds has left it behind.
    bool isOwnStage(const QString& id) const;

    /// The roots of BuildKit's records that no image has.
    QList<int> cacheRoots(bool onlyOwn) const;
    QDateTime cacheUsedAt(bool onlyOwn) const;
    /// What emptying all of the cache frees beyond its roots: with containerd, BuildKit's own copies of images' layers.
    qint64 bytesOfRecordsInImages(const QList<int>& deleted, const HeldSpace& space) const;
    /// BuildKit's records that have to go too, if deleting `roots` is to free what it can.
    QStringList recordsFreedBy(const QList<int>& roots, const HeldSpace& space) const;

private:
    struct Layer {
        int part = 0;
        qint64 madeAt = 0;
        qint64 bytes = 0; ///< Unpacked.
    };
    struct Image {
        std::vector<Layer> layers; ///< Those that are not empty, from the bottom up.
        qsizetype layerCount = 0;
        qint64 packedBytes = 0;
        qint64 madeAt = 0;
        std::optional<int> copy; ///< The part for what Podman has copied of it.
    };
    struct Record {
        QString parent;
        int part = 0;
        qint64 bytes = 0;
        qint64 madeAt = 0;
        qint64 usedAt = 0;
        bool isInImage = false;
        bool isOwnStep = false; ///< One of the user's builds has it, or a step on top of it.
        bool hasOwnMark = false;
        bool isMatched = false;
        qint64 copyBytes = 0; ///< Of an image's layer that BuildKit has unpacked for itself.
        std::optional<int> root;
    };
    struct Build {
        qint64 began = 0;
        qint64 ended = 0;
        QString base;
    };

    void readBuilds(const Sections& output);
    void readImages(const Sections& output, HeldSpace& space);
    void readCopies(const Sections& output, HeldSpace& space);
    void addPackedLayers(HeldSpace& space) const;
    void readRecords(const Sections& output, HeldSpace& space);
    void matchBuiltLayers(bool inContainerd, HeldSpace& space);
    void matchBases(bool inContainerd, HeldSpace& space);
    void addRecordRoots(bool inContainerd, HeldSpace& space);
    std::vector<const Record*> lineOf(const Record& record) const;
    const Build* buildAt(qint64 time) const;
    bool isOwn(const Record& record) const;

    std::map<QString, Image> m_images;
    std::map<QString, Record> m_records;
    std::map<QString, Build> m_builds;
    QSet<QString> m_ownSteps;
};

} // namespace rockyard
