#include "ui/view/gl/texture_cache.h"

#include "ui/document/pictures.h"

#include <QDateTime>
#include <QFileInfo>
#include <QImage>

#include <algorithm>

namespace polhode::ui {
namespace {

/// A window shows no more than this along a side.
constexpr int mostTexels = 4096;

/// Into the bound texture, with its top row first.
void uploadImage(Gl& gl, QImage image) {
    if (image.isNull()) {
        image = QImage(1, 1, QImage::Format_RGB32);
        image.fill(Qt::lightGray);
    }
    const int side = std::min(mostTexels, glInteger(gl, GL_MAX_TEXTURE_SIZE));
    if (image.width() > side || image.height() > side) {
        image = image.scaled(image.size().boundedTo({side, side}), Qt::IgnoreAspectRatio,
                             Qt::SmoothTransformation);
    }
    // With four bytes to a pixel, its rows are aligned as OpenGL expects by default.
    image.convertTo(QImage::Format_RGBA8888);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, image.constBits());
    gl.glGenerateMipmap(GL_TEXTURE_2D);
    setSampling(gl, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT);
}

} // namespace

qint64 TextureCache::versionOf(const Picture& picture) {
    if (!picture.bytes.empty()) {
        return reinterpret_cast<qintptr>(&picture);
    }
    return QFileInfo(QString::fromStdString(picture.name)).lastModified().toMSecsSinceEpoch();
}

void TextureCache::bind(const Picture& picture) {
    const auto [place, isNew] = entries_.try_emplace({picture.name, versionOf(picture)});
    Entry& entry = place->second;
    entry.used = true;
    bindTexture(gl_, TextureUnit::Picture, entry.texture.name());
    if (isNew) {
        uploadImage(gl_, decoded(picture));
    }
}

void TextureCache::sweep() {
    std::erase_if(entries_, [](const auto& item) { return !item.second.used; });
    for (auto& [key, entry] : entries_) {
        entry.used = false;
    }
}

} // namespace polhode::ui
