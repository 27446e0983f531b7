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
    const bool isBuiltIn = picture.name.starts_with(builtInPrefix) && isFile(picture.name);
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
        if (seen.insert(picture.name).second && (!picture.bytes.empty() || isFile(picture.name)) &&
            !withImageReader(picture, [](QImageReader& reader) { return reader.canRead(); })) {
            warnings << QObject::tr("%1: the texture %2 is not a picture that can be read")
                            .arg(QString::fromStdString(body.name),
                                 QString::fromStdString(picture.name));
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
