#include "core/images/EngineStore.h"

#include "core/backends/Engine.h"
#include "core/base/LooseJson.h"

#include <set>

namespace rockyard {
namespace {

qint64 secondsIn(const QString& time)
{
    const QDateTime moment = timeInEngineText(time);
    return moment.isValid() ? moment.toSecsSinceEpoch() : 0;
}

void holdEachOther(HeldSpace& space, int first, int second)
{
    space.hold(first, second);
    space.hold(second, first);
}

} // namespace

EngineStore::EngineStore(const Sections& output, bool inContainerd, HeldSpace& space)
{
    readBuilds(output);
    readImages(output, space);
    readCopies(output, space);
    if (inContainerd) {
        addPackedLayers(space);
    }
    readRecords(output, space);
    matchBuiltLayers(inContainerd, space);
    matchBases(inContainerd, space);
    addRecordRoots(inContainerd, space);
}

void EngineStore::readBuilds(const Sections& output)
{
    for (const QString& line : output.lines("builds")) {
        const QStringList words = line.split(' ');
        Build& build = m_builds[words.front()];
        const qint64 time = words.value(2).section('.', 0, 0).toLongLong();
        if (words.value(1) == "began" && build.began == 0) {
            build.began = time;
        } else if (words.value(1) == "ended") {
            build.ended = time;
        } else if (words.value(1) == "baseId") {
            build.base = words.value(2);
        }
    }
    const QStringList steps = output.lines("steps");
    m_ownSteps = {steps.begin(), steps.end()};
    std::erase_if(m_builds, [](const auto& build) { return build.second.began == 0; });
}

// Only the history has each layer's size, and it does not say which of its empty steps are layers.
void EngineStore::readImages(const Sections& output, HeldSpace& space)
{
    std::map<QString, QStringList> histories;
    for (const QString& line : output.lines("history")) {
        histories[line.section('|', 0, 0)].prepend(line.section('|', 1));
    }
    std::map<QString, int> parts;
    for (const QString& line : output.lines("layers")) {
        const QStringList words = line.split(' ', Qt::SkipEmptyParts);
        const QString id = words.value(0).section(':', -1);
        Image image{.layerCount = words.size() - 2, .packedBytes = words.value(1).toLongLong()};
        QString chain;
        bool isPlaceKnown = true;
        for (const QString& step : histories[id]) {
            const QString size = step.section('|', 0, 0);
            const qint64 bytes = size.contains('B') ? bytesInEngineText(size) : size.toLongLong();
            image.madeAt = secondsIn(step.section('|', 1, 1));
            if (bytes == 0) {
                isPlaceKnown = false;
                continue;
            }
            // After an empty step the digest may be that of a lower layer, so the size and the date have to tell.
            chain = shortHash(chain + words.value(std::ssize(image.layers) + 2) + (isPlaceKnown ? QString() : step));
            if (!parts.contains(chain)) {
                parts[chain] = space.add(bytes);
                if (!image.layers.empty()) {
                    space.hold(parts[chain], image.layers.back().part);
                }
            }
            image.layers.push_back({parts[chain], image.madeAt, bytes});
        }
        m_images[id] = image;
    }
}

void EngineStore::readCopies(const Sections& output, HeldSpace& space)
{
    const Fields kilobytes(output.text("copies"));
    for (auto& [id, image] : m_images) {
        if (!kilobytes.has(id) || image.layers.empty()) {
            continue;
        }
        image.copy = space.add(kilobytes.number(id) * 1024);
        // An image that another starts from only loses its name.
        const auto isOnTop = [&base = image.layers](const auto& other) {
            const std::vector<Layer>& layers = other.second.layers;
            return layers.size() > base.size() && layers[base.size() - 1].part == base.back().part;
        };
        if (std::ranges::any_of(m_images, isOnTop)) {
            space.hold(image.layers.back().part, *image.copy);
        }
    }
}

// containerd keeps each layer packed as well, and tells only an image's sum. A base's share is known first.
void EngineStore::addPackedLayers(HeldSpace& space) const
{
    std::vector<const Image*> images;
    std::ranges::transform(m_images, std::back_inserter(images), [](const auto& image) { return &image.second; });
    std::ranges::stable_sort(images, {}, &Image::layerCount);
    std::map<int, qint64> packed;
    for (const Image* image : images) {
        qint64 rest = image->packedBytes;
        double unknown = 0;
        for (const Layer& layer : image->layers) {
            rest -= packed.contains(layer.part) ? packed[layer.part] : 0;
            unknown += packed.contains(layer.part) ? 0 : static_cast<double>(layer.bytes);
        }
        for (const Layer& layer : image->layers) {
            if (!packed.contains(layer.part)) {
                packed[layer.part] = qRound64(static_cast<double>(layer.bytes) / unknown *
                                              static_cast<double>(std::max<qint64>(rest, 0)));
                space.setBytes(layer.part, layer.bytes + packed[layer.part]);
            }
        }
    }
}

void EngineStore::readRecords(const Sections& output, HeldSpace& space)
{
    static const QRegularExpression mark("cached-as-[0-9a-f]+");
    for (const QString& line : output.lines("cache")) {
        const QJsonObject json = parseJsonObject(line);
        Record record{.parent = json["Parent"].toString().section(',', 0, 0),
                      .bytes = bytesInEngineText(json["Size"].toString()),
                      .madeAt = secondsIn(json["CreatedAt"].toString()),
                      .usedAt = secondsIn(json["LastUsedAt"].toString()),
                      .isInImage = json["Shared"] == "true",
                      .hasOwnMark = json["CacheType"] == "regular" && m_ownSteps.contains(mark.match(line).captured())};
        record.part = space.add(0);
        if (json["InUse"] == "true") {
            space.hold(space.addRoot(), record.part);
        }
        m_records[json["ID"].toString().remove('*')] = record;
    }
    for (const auto& [id, record] : m_records) {
        if (const auto parent = m_records.find(record.parent); parent != m_records.end()) {
            space.hold(record.part, parent->second.part);
        }
        for (auto below = m_records.find(id); record.hasOwnMark && below != m_records.end() && !below->second.isOwnStep;
             below = m_records.find(below->second.parent)) {
            below->second.isOwnStep = true;
        }
    }
}

// No record names its layer, but BuildKit dates a step in the history by its record.
void EngineStore::matchBuiltLayers(bool inContainerd, HeldSpace& space)
{
    std::multimap<qint64, Record*> byTime;
    for (auto& [id, record] : m_records) {
        if ((record.isInImage || inContainerd) && record.bytes > 0 && !record.parent.isEmpty()) {
            byTime.emplace(record.madeAt, &record);
        }
    }
    std::map<int, Record*> matches;
    for (const auto& [id, image] : m_images) {
        for (const Layer& layer : image.layers) {
            const auto distance = [&](const auto& each) {
                const bool fits = !each.second->isMatched && each.second->bytes >= layer.bytes - layer.bytes / 50 &&
                                  each.second->bytes <=
                                      (inContainerd ? layer.bytes * 21 / 10 + 20'000 : layer.bytes + layer.bytes / 50);
                return fits ? std::abs(each.second->bytes - space.bytesOf(layer.part))
                            : std::numeric_limits<qint64>::max();
            };
            const auto [first, last] = byTime.equal_range(layer.madeAt);
            const auto best = std::ranges::min_element(first, last, {}, distance);
            if (matches.contains(layer.part) || best == last || distance(*best) == std::numeric_limits<qint64>::max()) {
                continue;
            }
            matches[layer.part] = best->second;
            best->second->isMatched = true;
            space.hold(layer.part, best->second->part);
            if (inContainerd) {
                // The record has the packed layer, and an unpacked one beside the image's.
                space.setBytes(layer.part, layer.bytes);
                space.setBytes(best->second->part, best->second->bytes);
                best->second->copyBytes = layer.bytes;
            } else {
                space.hold(best->second->part, layer.part);
            }
        }
    }
}

// A base's records have neither its name nor its dates. The build that first used it knows it, and otherwise its number
// of layers may tell.
void EngineStore::matchBases(bool inContainerd, HeldSpace& space)
{
    for (auto& [id, record] : m_records) {
        const std::vector<const Record*> line = lineOf(record);
        if (!(record.isInImage || inContainerd) || record.isMatched || record.madeAt - line.back()->madeAt > 60) {
            continue;
        }
        const qint64 bytes = std::transform_reduce(line.begin(), line.end(), qint64{0}, std::plus(),
                                                   [](const Record* each) { return each->bytes; });
        const Build* build = buildAt(record.madeAt);
        std::vector<const Image*> fitting;
        for (const auto& [imageId, image] : m_images) {
            const auto isNear = [bytes](qint64 other) { return std::abs(bytes - other) <= other / 50; };
            const bool fits = inContainerd
                                  ? isNear(image.packedBytes) || isNear(image.packedBytes + bytesOfImage(imageId))
                                  : bytes == 0 && image.madeAt <= record.madeAt;
            if (image.layerCount == std::ssize(line) && !image.layers.empty() && fits) {
                if (build && build->base == imageId) {
                    fitting = {&image};
                    break;
                }
                fitting.push_back(&image);
            }
        }
        record.isMatched = !fitting.empty();
        // With containerd, several images of that very size have the same layers.
        if (fitting.size() == 1 || (inContainerd && record.isMatched)) {
            holdEachOther(space, record.part, fitting.front()->layers.back().part);
        }
    }
}

// The record of an image's layer goes with that image, and so does an empty one on top of it. With containerd,
// BuildKit's own word on which records an image has is often wrong.
void EngineStore::addRecordRoots(bool inContainerd, HeldSpace& space)
{
    constexpr qint64 mostEmptyBytes = 20'000;
    std::set<const Record*> inImages;
    for (const auto& [id, record] : m_records) {
        if (inContainerd ? record.isMatched : record.isInImage) {
            std::ranges::copy(lineOf(record), std::inserter(inImages, inImages.end()));
        }
    }
    for (auto& [id, record] : m_records) {
        if (!inImages.contains(&record) && record.bytes > mostEmptyBytes) {
            space.setBytes(record.part, record.bytes);
            record.root = space.addRoot();
            space.hold(*record.root, record.part);
        }
    }
}

/// It and those below it.
std::vector<const EngineStore::Record*> EngineStore::lineOf(const Record& record) const
{
    std::vector<const Record*> line{&record};
    for (auto next = m_records.find(record.parent); next != m_records.end() && line.size() <= m_records.size();
         next = m_records.find(next->second.parent)) {
        line.push_back(&next->second);
    }
    return line;
}

const EngineStore::Build* EngineStore::buildAt(qint64 time) const
{
    const auto build = std::ranges::find_if(
        m_builds, [time](const auto& each) { return time >= each.second.began && time <= each.second.ended; });
    return build == m_builds.end() ? nullptr : &build->second;
}

// A record has no owner, since teammates share them. So its text and its times have to tell.
bool EngineStore::isOwn(const Record& record) const
{
    return buildAt(record.madeAt) && buildAt(std::max(record.usedAt, record.madeAt)) &&
           (record.isOwnStep || std::ranges::any_of(lineOf(record), &Record::hasOwnMark));
}

bool EngineStore::isOwnStage(const QString& id) const
{
    const auto image = m_images.find(id);
    return image != m_images.end() && m_ownSteps.contains(id.left(12)) && buildAt(image->second.madeAt);
}

int EngineStore::addName(const QString& id, qint64 bytes, HeldSpace& space)
{
    std::vector<Layer>& layers = m_images[id].layers;
    if (layers.empty()) {
        layers.push_back({.part = space.add(bytes), .bytes = bytes});
    }
    const int name = space.addRoot();
    space.hold(name, layers.back().part);
    if (const std::optional<int> copy = m_images[id].copy) {
        space.hold(name, *copy);
    }
    return name;
}

qint64 EngineStore::bytesOfImage(const QString& id) const
{
    const auto image = m_images.find(id);
    return image == m_images.end() ? 0
                                   : std::transform_reduce(image->second.layers.begin(), image->second.layers.end(),
                                                           qint64{0}, std::plus(), std::mem_fn(&Layer::bytes));
}

QList<int> EngineStore::cacheRoots(bool onlyOwn) const
{
    QList<int> roots;
    for (const auto& [id, record] : m_records) {
        if (record.root && (!onlyOwn || isOwn(record))) {
            roots << *record.root;
        }
    }
    return roots;
}

QDateTime EngineStore::cacheUsedAt(bool onlyOwn) const
{
    qint64 last = 0;
    for (const auto& [id, record] : m_records) {
        last = std::max(last, !onlyOwn || isOwn(record) ? record.usedAt : 0);
    }
    return last > 0 ? QDateTime::fromSecsSinceEpoch(last) : QDateTime();
}

qint64 EngineStore::bytesOfRecordsInImages(const QList<int>& deleted, const HeldSpace& space) const
{
    const std::vector<bool> left = space.partsLeftWithout(deleted);
    qint64 bytes = 0;
    for (const auto& [id, record] : m_records) {
        bytes += left[record.part] ? record.copyBytes : 0;
    }
    return bytes;
}

QStringList EngineStore::recordsFreedBy(const QList<int>& roots, const HeldSpace& space) const
{
    const std::vector<bool> before = space.partsLeftWithout({});
    const std::vector<bool> after = space.partsLeftWithout(roots);
    const auto goes = [&](const Record* record) { return before[record->part] && !after[record->part]; };
    QStringList ids;
    for (const auto& [id, record] : m_records) {
        // An empty step on top of one that goes was matched with no layer, and would keep it.
        if (!after[record.part] && std::ranges::any_of(lineOf(record), goes)) {
            ids << id;
        }
    }
    return ids;
}

} // namespace rockyard
