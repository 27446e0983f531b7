#pragma once

#include "ui/view/gl/shaders.h"

#include <QOpenGLFramebufferObject>
#include <QRect>

namespace polhode::ui {

/// The picture of solids and grounds, which is kept from one frame to the next. Strokes are drawn
/// over a copy of it, and read its depth and its veil to look as if they were inside it.
class Canvas {
public:
    enum class Layer {
        Picture,
        Multisampled, ///< where a part of the picture is drawn, to smooth its edges
        Veil, ///< the translucent solids alone, premultiplied; it shares the picture's depth
    };

    explicit Canvas(Gl& gl);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// A new size loses the contents.
    void resize(const QSize& pixels);
    /// Call before that layer is used. Returns whether the driver can provide it.
    bool makeMultisampled();
    /// Makes a layer the target of drawing.
    void bind(Layer layer);

    /// From the multisampled layer to the picture.
    void resolve(const QRect& part, bool withDepth);
    /// Leaves that framebuffer as the target of drawing.
    void copyTo(unsigned framebuffer);

    /// Sets the samplers of stroke.frag.
    void lendTo(QOpenGLShaderProgram& program);

private:
    void makeTexture(GLuint texture, GLint internalFormat, GLenum format, GLenum type);
    void blit(GLuint from, GLuint to, const QRect& part, GLbitfield buffers);

    Gl& gl_;
    QSize pixels_;
    GLuint colorTexture_ = 0;
    GLuint depthTexture_ = 0;
    GLuint veilTexture_ = 0;
    GLuint picture_ = 0;
    GLuint veil_ = 0;
    std::unique_ptr<QOpenGLFramebufferObject> multisampled_;
};

} // namespace polhode::ui
