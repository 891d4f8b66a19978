"""Finding, describing and comparing faces and pictures. Shared by the stages."""
