#include "ui/document/pictures.h"

#include "physics/io/file_bytes.h"
#include "physics/io/scene_assets.h"

#include <QBuffer>
#include <QImageReader>

#include <set>

namespace polhode::ui {
namespace {

/// Gives `use` a reader of the picture, which has not yet read more than it must.
template <class Use>
auto withImageReader(const Picture& picture, Use use) {
    const bool isBuiltIn = isInMemory(picture.name) && isFile(picture.name);
    if (picture.bytes.empty() && !isBuiltIn) {
        QImageReader reader(QString::fromStdString(picture.name));
        reader.setDecideFormatFromContent(true);
        return use(reader);
    }
    const std::string builtIn = isBuiltIn ? readFileBytes(picture.name) : std::string();
    const std::string& bytes = isBuiltIn ? builtIn : picture.bytes;
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    QImageReader reader(&buffer);
    return use(reader);
}

QString faultOf(QImageReader& reader) {
    if (!reader.canRead()) {
        return QObject::tr("is not a picture that can be read");
    }
    const QSize size = reader.size();
    const int depth =
        std::max(32, static_cast<int>(QImage::toPixelFormat(reader.imageFormat()).bitsPerPixel()));
    const double mebibytes = depth / 8.0 * size.width() * size.height() / (1 << 20);
    return mebibytes <= QImageReader::allocationLimit()
               ? QString()
               : QObject::tr("is too large to load, at %1 × %2")
                     .arg(size.width())
                     .arg(size.height());
}

} // namespace

QImage decoded(const Picture& picture) {
    return withImageReader(picture, [](QImageReader& reader) { return reader.read(); });
}

QStringList pictureWarnings(const Scene& scene) {
    QStringList warnings;
    for (const std::string& warning : assetWarnings(scene)) {
        warnings << QString::fromStdString(warning);
    }
    std::set<std::string> seen;
    const auto check = [&](const Picture& picture, const Body& body) {
        if (!seen.insert(picture.name).second || (picture.bytes.empty() && !isFile(picture.name))) {
            return;
        }
        if (const QString fault = withImageReader(picture, faultOf); !fault.isEmpty()) {
            warnings << QObject::tr("%1: the texture %2 %3")
                            .arg(QString::fromStdString(body.name),
                                 QString::fromStdString(picture.name), fault);
        }
    };
    for (const Body& body : scene.bodies) {
        check({body.appearance.texture}, body);
        if (const Mesh* mesh = std::get_if<Mesh>(&body.shape); mesh != nullptr && mesh->data) {
            for (const MeshPiece& piece : mesh->data->pieces) {
                if (piece.texture) {
                    check(*piece.texture, body);
                }
            }
        }
    }
    return warnings;
}

} // namespace polhode::ui
