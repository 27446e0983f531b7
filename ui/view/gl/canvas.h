#pragma once

#include "ui/view/gl/shaders.h"

#include <QRect>

#include <memory>

namespace polhode::ui {

/// The picture of solids and grounds, which is kept from one frame to the next. Strokes are drawn
/// over a copy of it, and read its depth and its translucent layer to look as if they were inside
/// it.
class Canvas {
public:
    enum class Layer {
        Picture,
        Multisampled, ///< where a part of the picture is drawn, to smooth its edges
        Translucent, ///< the translucent solids alone, premultiplied; it shares the picture's depth
    };

    Canvas(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders) {}

    /// A new size loses the contents. Returns whether the driver can provide that size.
    bool resize(const QSize& pixels);
    /// Call before that layer is used. Returns whether the driver can provide it.
    bool makeMultisampled();
    /// Makes a layer the target of drawing.
    void bind(Layer layer);

    /// From the multisampled layer to the picture.
    void resolve(const QRect& part, bool withDepth);
    /// Leaves that framebuffer as the target of drawing. It may have any format.
    void copyTo(unsigned framebuffer);

    /// Binds the textures that stroke.frag reads.
    void bindForStrokes();

private:
    /// OpenGL 3.3 resolves samples only into a framebuffer of the very same formats. The driver
    /// chooses the picture's format, so the colours reach it by way of `resolved`.
    struct Multisampling {
        GlObject color{GlObject::Kind::Renderbuffer};
        GlObject depth{GlObject::Kind::Renderbuffer};
        GlObject samples{GlObject::Kind::Framebuffer};
        GlObject resolvedColor{GlObject::Kind::Renderbuffer};
        GlObject resolved{GlObject::Kind::Framebuffer}; ///< it shares the picture's depth
        bool isComplete = false;
    };

    void allocate(const GlObject& texture, GLint internalFormat, GLenum format, GLenum type);
    void attachRenderbuffer(GLenum attachment, const GlObject& buffer, GLenum format, int samples);
    void attachTexture(GLenum attachment, const GlObject& texture);
    void blit(GLuint from, GLuint to, const QRect& part, GLbitfield buffers);

    Gl& gl_;
    Shaders& shaders_;
    QSize pixels_;
    bool isComplete_ = false;
    GlObject colorTexture_{GlObject::Kind::Texture};
    GlObject depthTexture_{GlObject::Kind::Texture};
    GlObject translucentTexture_{GlObject::Kind::Texture};
    GlObject picture_{GlObject::Kind::Framebuffer};
    GlObject translucent_{GlObject::Kind::Framebuffer};
    std::unique_ptr<Multisampling> multisampling_;
};

} // namespace polhode::ui
