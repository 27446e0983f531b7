#include "ui/view/gl/texture_cache.h"

#include "ui/document/pictures.h"

#include <QDateTime>
#include <QFileInfo>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <utility>

namespace polhode::ui {
namespace {

/// The shadow map has unit 0.
constexpr int pictureUnit = 1;
/// Every driver takes this, and a window shows no more.
constexpr int mostTexels = 4096;

std::unique_ptr<QOpenGLTexture> uploaded(QImage image) {
    if (image.isNull()) {
        image = QImage(1, 1, QImage::Format_RGB32);
        image.fill(Qt::lightGray);
    }
    if (image.width() > mostTexels || image.height() > mostTexels) {
        image = image.scaled(image.size().boundedTo({mostTexels, mostTexels}),
                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    auto texture = std::make_unique<QOpenGLTexture>(image.mirrored());
    texture->setMinMagFilters(QOpenGLTexture::LinearMipMapLinear, QOpenGLTexture::Linear);
    return texture;
}

} // namespace

qint64 TextureCache::versionOf(const Picture& picture) {
    if (!picture.bytes.empty()) {
        return reinterpret_cast<qintptr>(&picture);
    }
    return QFileInfo(QString::fromStdString(picture.name)).lastModified().toMSecsSinceEpoch();
}

void TextureCache::bind(const Picture& picture, QOpenGLShaderProgram& program) {
    // Qt 6.4's ResetTextureUnit does not bring the old unit back.
    QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
    gl.glActiveTexture(GL_TEXTURE0 + pictureUnit);
    Entry& entry = entries_[{picture.name, versionOf(picture)}];
    if (!entry.texture) {
        entry.texture = uploaded(decoded(picture));
    }
    entry.used = true;
    entry.texture->bind();
    gl.glActiveTexture(GL_TEXTURE0);
    program.setUniformValue("picture", pictureUnit);
}

void TextureCache::sweep() {
    std::erase_if(entries_, [](const auto& item) { return !item.second.used; });
    for (auto& [key, entry] : entries_) {
        entry.used = false;
    }
}

} // namespace polhode::ui
